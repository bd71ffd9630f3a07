package io.paddock.journal.host;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.journal.Reminder;
import java.io.Closeable;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor.DiscardPolicy;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One thread. */
final class Worker implements Executor, Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);

    private final ScheduledThreadPoolExecutor executor;
    private volatile @Nullable Thread thread;

    Worker(String name) {
        // Tasks arrive after the close only when the journal has stopped, and would do nothing.
        executor = new ScheduledThreadPoolExecutor(1, task -> thread = new Thread(task, name), new DiscardPolicy());
        executor.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        // A thread keeps alive the classes of whoever starts it, which must not be a replaceable bundle.
        executor.prestartCoreThread();
    }

    @Override
    public void execute(Runnable task) {
        executor.execute(task);
    }

    /** {@code pause} is asked before each run. A run that fails is logged, and does not cancel the later ones. */
    void every(Supplier<Duration> pause, Runnable task) {
        repeat(pause, task, new Reminder());
    }

    private void repeat(Supplier<Duration> pause, Runnable task, Reminder failures) {
        Runnable guarded = () -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                if (failures.isDue(System.nanoTime())) {
                    LOG.error("The upkeep of storage failed, and is tried again", e);
                }
            }
            repeat(pause, task, failures);
        };
        var unused = executor.schedule(guarded, pause.get().toNanos(), NANOSECONDS);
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
