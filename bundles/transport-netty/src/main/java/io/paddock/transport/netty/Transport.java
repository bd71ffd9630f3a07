package io.paddock.transport.netty;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.PooledByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFactory;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.FixedRecvByteBufAllocator;
import io.netty.channel.ServerChannel;
import io.paddock.api.acl.Peer;
import io.paddock.api.platform.Halt;
import io.paddock.internal.security.Tls;
import io.paddock.internal.transport.ClientService;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Serves a {@link ClientService} on the port that the settings, or else the membership, name. */
final class Transport implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Transport.class);

    private final ClientService service;
    private final Halt halt;
    private final Loops loops;
    private final Listener listener;
    private final Listener secureListener;
    private final Admission admission;

    /** Binding blocks, which the thread that reports a member address must not. */
    private final ExecutorService rebinder = new ThreadPoolExecutor(
            0,
            1,
            0,
            SECONDS,
            new LinkedBlockingQueue<>(),
            task -> new Thread(task, "paddock-client-port"),
            new ThreadPoolExecutor.DiscardPolicy());

    private volatile TransportSettings settings;
    private volatile SecureSettings secure = SecureSettings.NONE;
    private final AtomicReference<@Nullable Tls> tls = new AtomicReference<>();
    private volatile boolean started;
    private Optional<InetSocketAddress> memberAddress = Optional.empty();
    private boolean memberAddressKnown;
    private boolean awaitsMemberAddress;
    private boolean announced;
    private boolean closed;

    Transport(ClientService service, Halt halt, TransportSettings settings, Sockets sockets, ThreadCount threads) {
        this.service = service;
        this.halt = halt;
        this.settings = settings;
        admission = new Admission(service.limitCounts());
        loops = new Loops(service, sockets, threads, admission::total);
        ChannelFactory<ServerChannel> serverChannels = sockets::newServerChannel;
        ServerBootstrap bootstrap = new ServerBootstrap()
                .group(loops.group())
                .channelFactory(serverChannels)
                .option(ChannelOption.SO_REUSEADDR, true)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.ALLOCATOR, PooledByteBufAllocator.DEFAULT)
                // One read a pass, so that a busy client cannot keep the loop from the others.
                .childOption(
                        ChannelOption.RECVBUF_ALLOCATOR,
                        new FixedRecvByteBufAllocator(Loop.READ_BYTES).maxMessagesPerRead(1));
        listener = listener(bootstrap, false);
        secureListener = listener(bootstrap, true);
    }

    private Listener listener(ServerBootstrap bootstrap, boolean onlyTls) {
        return new Listener(
                bootstrap.clone().childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accept(channel, onlyTls);
                    }
                }),
                onlyTls);
    }

    /** Its port moves at the next {@link #start} or {@link #configure}. */
    void secure(SecureSettings changed) {
        secure = changed;
    }

    /** Without keys, every TLS client is refused. */
    void useTls(Tls keys) {
        tls.set(keys);
    }

    /** A successor may have come before these keys go, and then it stays. */
    void dropTls(Tls keys) {
        tls.compareAndSet(keys, null);
    }

    /** Keeps the plain port from opening on every interface before this member's own line has had its say. */
    synchronized void awaitMemberAddress() {
        awaitsMemberAddress = true;
    }

    void start() {
        listen();
        service.followMemberAddress(address -> rebinder.execute(() -> follow(address)));
    }

    void configure(TransportSettings changed) {
        settings = changed;
        listen();
    }

    /** Where clients are accepted now. */
    synchronized Optional<InetSocketAddress> address() {
        return listener.address().or(secureListener::address);
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            announce();
            rebinder.shutdown();
            listener.close();
            secureListener.close();
            loops.close();
        }
    }

    private void follow(Optional<InetSocketAddress> address) {
        synchronized (this) {
            memberAddress = address;
            memberAddressKnown = true;
        }
        listen();
    }

    private void listen() {
        try {
            bind();
        } catch (IOException e) {
            // Outside the lock, since halting may wait for this transport to close.
            address()
                    .filter(old -> started)
                    .ifPresentOrElse(
                            old -> LOG.error("{} Still listening on {}.", e.getMessage(), Listener.text(old)),
                            () -> halt.halt(String.valueOf(e.getMessage()), null));
        }
        announce();
    }

    private synchronized void announce() {
        boolean listening = started && !closed && address().isPresent();
        if (listening && !announced) {
            service.portOpened();
        } else if (announced && !listening) {
            service.portClosed();
        }
        announced = listening;
    }

    private synchronized void bind() throws IOException {
        if (closed) {
            return;
        }
        TransportSettings current = settings;
        boolean tooSoon = awaitsMemberAddress && !memberAddressKnown && current.isEverywhere();
        Optional<InetSocketAddress> wanted = tooSoon ? Optional.empty() : current.address(memberAddress);
        Optional<InetSocketAddress> wantedSecure = secure.address();
        if (wantedSecure.isPresent()) {
            secureListener.moveTo(wantedSecure.get(), current.backlog());
        }
        if (wanted.isPresent()) {
            listener.moveTo(wanted.get(), current.backlog());
            if (wantedSecure.isEmpty()) {
                secureListener.close();
            }
            started = true;
        } else if (memberAddressKnown && wantedSecure.isPresent()) {
            // Only once: a TLS client passes for a plain one until its handshake is over.
            if (listener.address().isPresent()) {
                listener.close();
                loops.closePlainText();
            }
            started = true;
        } else if (memberAddressKnown && address().isEmpty()) {
            throw new IOException("There is no port for clients. Set clientPort, or end this server's server.N line"
                    + " with one, as in server.1=host:2888:3888;2181.");
        }
    }

    private void accept(Channel channel, boolean onlyTls) {
        // There is no address if the client has gone already.
        if (!(channel.remoteAddress() instanceof InetSocketAddress client) || !admission.admit(client, settings)) {
            var unused = channel.close();
            return;
        }
        channel.closeFuture().addListener(done -> admission.release(client));
        var connection = new Connection(
                channel,
                new Peer(client),
                loops.of(channel),
                () -> settings.maxFrameBytes(),
                settings.handshakeTimeout());
        if (onlyTls || secure.unified()) {
            channel.pipeline().addLast(new TlsDetector(connection, () -> Optional.ofNullable(tls.get()), !onlyTls));
        }
        channel.pipeline().addLast(connection);
    }
}
