package io.paddock.transport.netty;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.IoHandlerFactory;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.SingleThreadIoEventLoop;
import io.netty.util.concurrent.DefaultThreadFactory;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.EventExecutorChooserFactory.EventExecutorChooser;
import io.netty.util.concurrent.RejectedExecutionHandlers;
import io.netty.util.concurrent.ThreadPerTaskExecutor;
import io.paddock.internal.transport.ClientService;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntSupplier;

/** The threads that serve clients, each with its lane. All but the first start with their first connection. */
final class Loops implements AutoCloseable {
    /** How long a run of tasks may keep a loop from its sockets. Netty's default is a second. */
    private static final long TASK_QUANTUM_MILLIS = 1;

    private final ClientService service;
    private final EventLoopGroup group;
    private final Map<EventExecutor, Loop> loops = new ConcurrentHashMap<>();

    Loops(ClientService service, Sockets sockets, ThreadCount threads, IntSupplier connections) {
        this.service = service;
        group =
                new MultiThreadIoEventLoopGroup(
                        threads.most(),
                        new ThreadPerTaskExecutor(new DefaultThreadFactory("paddock-client")),
                        all -> inTurn(all, () -> threads.forConnections(connections.getAsInt())),
                        sockets.ioHandlers()) {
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
            EventExecutor first = group.iterator().next();
            first.submit(() -> on(first)).syncUninterruptibly();
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    private static EventExecutorChooser inTurn(EventExecutor[] threads, IntSupplier inUse) {
        var dealt = new AtomicInteger();
        return () -> threads[Math.floorMod(dealt.getAndIncrement(), inUse.getAsInt())];
    }

    EventLoopGroup group() {
        return group;
    }

    /** Call this on the channel's own thread. */
    Loop of(Channel channel) {
        return on(channel.eventLoop());
    }

    private Loop on(EventExecutor thread) {
        return loops.computeIfAbsent(thread, own -> new Loop(service, own));
    }

    void closePlainText() {
        onEach(Loop::closePlainText);
    }

    @Override
    public void close() {
        onEach(Loop::close);
        group.shutdownGracefully(0, 5, SECONDS).awaitUninterruptibly();
    }

    /** Asks every thread, since one may have a first connection, and so a loop, on its way. */
    private void onEach(Consumer<Loop> action) {
        for (EventExecutor thread : group) {
            thread.submit(() -> Optional.ofNullable(loops.get(thread)).ifPresent(action))
                    .awaitUninterruptibly();
        }
    }
}
