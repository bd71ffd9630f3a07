package io.paddock.admin.http;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpServerCodec;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.paddock.internal.LogLimiter;
import java.nio.channels.SocketChannel;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** Speaks HTTP on accepted sockets, on one event loop that no ZooKeeper client shares. */
public final class HttpServer implements AutoCloseable {
    static final int MAX_CONNECTIONS = 256;

    private static final int MAX_LINE_BYTES = 16 << 10;
    private static final int MAX_HEADER_BYTES = 32 << 10;
    private static final int MAX_CHUNK_BYTES = 8 << 10;

    private final Services services;
    private final SiteGuard guard;
    private final IntSupplier idleMillis;
    private final LogLimiter lines = new LogLimiter(System::nanoTime);
    private final EventLoopGroup loop = new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("paddock-admin", true), NioIoHandler.newFactory());

    /** Oldest first. Only the loop uses it. */
    private final Set<HttpConnection> connections = new LinkedHashSet<>();

    public HttpServer(Services services, SiteGuard guard, IntSupplier idleMillis) {
        this.services = services;
        this.guard = guard;
        this.idleMillis = idleMillis;
    }

    /** Takes over {@code socket}. {@code routes} is given decoded paths, on the loop. */
    public void serve(SocketChannel socket, Encryption encryption, Function<String, Optional<Route>> routes) {
        var channel = new NioSocketChannel(socket);
        channel.config().setAllowHalfClosure(true);
        var connection = new HttpConnection(channel, new Dispatcher(services, guard, routes, lines), idleMillis);
        if (encryption.offered()) {
            channel.pipeline().addLast(new TlsSwitch(encryption, lines, connection::secured));
        }
        channel.pipeline().addLast(new HttpServerCodec(MAX_LINE_BYTES, MAX_HEADER_BYTES, MAX_CHUNK_BYTES), connection);
        loop.register(channel).addListener(registered -> {
            connections.add(connection);
            channel.closeFuture().addListener(closed -> connections.remove(connection));
            if (connections.size() > MAX_CONNECTIONS) {
                // The one that goes is the oldest idle one, so sockets left open cannot lock a probe out.
                connections.stream().filter(HttpConnection::isIdle).findFirst().ifPresent(HttpConnection::close);
            }
        });
    }

    @Override
    public void close() {
        loop.shutdownGracefully(0, 5, SECONDS).awaitUninterruptibly();
    }
}
