package io.paddock.client.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.internal.LogLimiter;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one thread of some sessions and their connections. A task that fails is logged, and the rest go on. */
public final class Loop implements Executor {
    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);

    private final LogLimiter limiter = new LogLimiter(System::nanoTime);
    private final ScheduledThreadPoolExecutor thread;

    public Loop(String name) {
        thread = new ScheduledThreadPoolExecutor(1, task -> Daemons.of(name, task));
        thread.setRemoveOnCancelPolicy(true);
        // A thread keeps alive the classes of whoever starts it, so that must not be a client's bundle.
        thread.prestartCoreThread();
    }

    /** Once the loop has stopped, the task is dropped. */
    @Override
    public void execute(Runnable task) {
        offer(task);
    }

    /** Returns false if the loop has stopped. */
    boolean offer(Runnable task) {
        try {
            thread.execute(guarded(task));
            return true;
        } catch (RejectedExecutionException stopped) {
            return false;
        }
    }

    /** For another thread. Once the loop has stopped, the task is dropped. */
    public void runAndWait(Runnable task) {
        var done = new CompletableFuture<Boolean>();
        boolean taken = offer(() -> {
            try {
                task.run();
            } finally {
                done.complete(true);
            }
        });
        if (taken) {
            done.join();
        }
    }

    /** Runs {@code task} now, and then after each pause. */
    public Future<?> every(long pauseMillis, Runnable task) {
        return thread.scheduleWithFixedDelay(guarded(task), 0, pauseMillis, MILLISECONDS);
    }

    Future<?> after(long millis, Runnable task) {
        return thread.schedule(guarded(task), millis, MILLISECONDS);
    }

    public boolean isStopped() {
        return thread.isShutdown();
    }

    /** The tasks that were taken still run. */
    public void stop() {
        thread.shutdown();
    }

    /** The executor would keep a failure to itself, and never repeat that task. */
    private Runnable guarded(Runnable task) {
        return () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                limiter.log(
                        LOG::error,
                        "A task of {} failed",
                        Thread.currentThread().getName(),
                        e);
            }
        };
    }
}
