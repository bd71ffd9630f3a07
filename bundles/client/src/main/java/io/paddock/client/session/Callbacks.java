package io.paddock.client.session;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread on which one client's futures complete and its listeners are called. It ends when idle. */
final class Callbacks {
    private static final Logger LOG = LoggerFactory.getLogger(Callbacks.class);
    private static final int MAX_BACKLOG = 10_000;

    private final String name;
    private final ThreadPoolExecutor executor;
    private volatile @Nullable Thread thread;

    Callbacks(String name) {
        this.name = name;
        executor = new ThreadPoolExecutor(0, 1, 1, SECONDS, new LinkedBlockingQueue<>(), task -> {
            var started = new Thread(task, "paddock-client-" + name);
            started.setDaemon(true);
            return started;
        });
    }

    void post(Runnable callback) {
        executor.execute(() -> {
            thread = Thread.currentThread();
            try {
                callback.run();
            } catch (RuntimeException | LinkageError | AssertionError e) {
                LOG.warn("A callback of the client {} failed", name, e);
            }
        });
    }

    boolean isBehind() {
        return executor.getQueue().size() > MAX_BACKLOG;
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
