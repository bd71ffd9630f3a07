package io.paddock.quorum;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Runs tasks one at a time and in order, on whichever thread has the turn. Waking a thread takes longer than a small write
 * does, so a caller that finds nothing running may take the turn itself. Tasks must not throw.
 */
final class Relay {
    /** Enough for an input and what follows from it. Every thread has work of its own to go back to. */
    private static final int TASKS_IN_A_TURN = 4;

    private final Executor home;
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private boolean running;

    /** {@code home} has the thread that takes the turn whenever no caller does. */
    Relay(Executor home) {
        this.home = home;
    }

    /** Runs {@code task} at once on this thread, or else after those that another thread is running. */
    void runHere(Runnable task) {
        if (add(task)) {
            takeTurn();
        }
    }

    /** Leaves {@code task} to another thread. */
    void runElsewhere(Runnable task) {
        if (add(task)) {
            sendHome();
        }
    }

    private void sendHome() {
        home.execute(this::takeTurn);
    }

    private void takeTurn() {
        for (int done = 0; done < TASKS_IN_A_TURN; done++) {
            Runnable task = next();
            if (task == null) {
                return;
            }
            task.run();
        }
        sendHome();
    }

    /** Returns whether the caller now has the turn. */
    private synchronized boolean add(Runnable task) {
        tasks.add(task);
        boolean free = !running;
        running = true;
        return free;
    }

    private synchronized @Nullable Runnable next() {
        Runnable task = tasks.poll();
        running = task != null;
        return task;
    }
}
