package io.paddock.transport.netty;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import io.paddock.internal.transport.ClientService;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;

/** The threads that serve clients, each with its lane. */
final class Loops implements AutoCloseable {
    /** How long a run of tasks may keep a loop from its sockets. Netty's default is a second. */
    private static final long TASK_QUANTUM_MILLIS = 1;

    private final EventLoopGroup group;
    private final Map<EventExecutor, Loop> loops = new LinkedHashMap<>();

    Loops(ClientService service, Sockets sockets, int threads) {
        group =
                new MultiThreadIoEventLoopGroup(
                        threads, new DefaultThreadFactory("paddock-client"), sockets.ioHandlers()) {
                    @Override
                    protected IoEventLoop newChild(Executor executor, IoHandlerFactory handlers, Object... args) {
                        return new SingleThreadIoEventLoop(
                                this,
                                executor,
                                handlers,
                                Integer.MAX_VALUE,
                                RejectedExecutionHandlers.reject(),
                                TASK_QUANTUM_MILLIS);
                    }
                };
        try {
            for (EventExecutor thread : group) {
                loops.put(
                        thread,
                        thread.submit(() -> new Loop(service, thread))
                                .syncUninterruptibly()
                                .getNow());
            }
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    EventLoopGroup group() {
        return group;
    }

    Loop of(Channel channel) {
        return requireNonNull(loops.get(channel.eventLoop()));
    }

    @Override
    public void close() {
        loops.forEach((thread, loop) -> thread.submit(loop::close).awaitUninterruptibly());
        group.shutdownGracefully(0, 5, SECONDS).awaitUninterruptibly();
    }
}
