package io.paddock.client.session;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Where one client's futures complete and its listeners are called. */
final class Callbacks {
    private static final Logger LOG = LoggerFactory.getLogger(Callbacks.class);
    private static final int MAX_BACKLOG = 10_000;

    private final String name;
    private final Executor executor;
    private final AtomicInteger backlog = new AtomicInteger();
    private volatile @Nullable Thread thread;

    /** {@code executor} keeps the order of its tasks. */
    Callbacks(String name, Executor executor) {
        this.name = name;
        this.executor = executor;
    }

    /** The thread ends when idle. */
    static Callbacks onOwnThread(String name) {
        ThreadFactory threads = task -> Daemons.of("paddock-client-" + name, task);
        return new Callbacks(name, new ThreadPoolExecutor(0, 1, 1, SECONDS, new LinkedBlockingQueue<>(), threads));
    }

    void post(Runnable callback) {
        backlog.incrementAndGet();
        executor.execute(() -> {
            backlog.decrementAndGet();
            thread = Thread.currentThread();
            try {
                callback.run();
            } catch (RuntimeException | LinkageError | AssertionError e) {
                LOG.warn("A callback of the client {} failed", name, e);
            }
        });
    }

    boolean isBehind() {
        return backlog.get() > MAX_BACKLOG;
    }

    <T> CompletableFuture<T> newFuture() {
        return new Reply<>();
    }

    /** Turns a wait that could never end into an error. */
    private final class Reply<T> extends CompletableFuture<T> {
        @Override
        public <U> CompletableFuture<U> newIncompleteFuture() {
            return new Reply<>();
        }

        @Override
        public T get() throws InterruptedException, ExecutionException {
            refuseDeadlock();
            return super.get();
        }

        @Override
        public T join() {
            refuseDeadlock();
            return super.join();
        }

        private void refuseDeadlock() {
            if (!isDone() && Thread.currentThread().equals(thread)) {
                throw new IllegalStateException("A callback cannot wait for its own client. Chain with thenCompose");
            }
        }
    }
}
