package io.paddock.journal.host;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.Closeable;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import org.jspecify.annotations.Nullable;

/** One thread. */
final class Worker implements Executor, Closeable {
    private final ScheduledThreadPoolExecutor executor;
    private volatile @Nullable Thread thread;

    Worker(String name) {
        // Tasks arrive after the close only when the journal has stopped, and would do nothing.
        executor = new ScheduledThreadPoolExecutor(1, task -> thread = new Thread(task, name), new DiscardPolicy());
        // A thread keeps the classes of whoever started it alive, and the first task may come from a replaceable
        // bundle.
        executor.prestartCoreThread();
    }

    @Override
    public void execute(Runnable task) {
        executor.execute(task);
    }

    void everySecond(Runnable task) {
        var unused = executor.scheduleWithFixedDelay(task, 1, 1, SECONDS);
    }

    /** Waits for the thread's I/O to end, even if interrupted: the directory is about to be released. */
    @Override
    public void close() {
        executor.shutdown();
        boolean interrupted = false;
        while (thread != null && thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
