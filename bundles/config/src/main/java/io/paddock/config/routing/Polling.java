package io.paddock.config.routing;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.BooleanSupplier;

/** Looks at files again and again: briskly for a while after a start or a change, and seldom enough at rest to cost next to nothing. */
public final class Polling {
    private static final long BRISK_MILLIS = 150;
    private static final long RESTING_MILLIS = 650;
    private static final int BRISK_POLLS = 60;

    private final ScheduledExecutorService thread;
    private final BooleanSupplier poll;
    private int briskPollsLeft = BRISK_POLLS;

    private Polling(ScheduledExecutorService thread, BooleanSupplier poll) {
        this.thread = thread;
        this.poll = poll;
    }

    /**
     * Polls until {@code thread} is shut down.
     *
     * @param poll says whether it saw a change, and throws nothing
     */
    public static void start(ScheduledExecutorService thread, BooleanSupplier poll) {
        new Polling(thread, poll).scheduleNext();
    }

    private void run() {
        if (!thread.isShutdown()) {
            briskPollsLeft = poll.getAsBoolean() ? BRISK_POLLS : Math.max(0, briskPollsLeft - 1);
            scheduleNext();
        }
    }

    private void scheduleNext() {
        try {
            var unused = thread.schedule(this::run, briskPollsLeft > 0 ? BRISK_MILLIS : RESTING_MILLIS, MILLISECONDS);
        } catch (RejectedExecutionException shutDown) {
            // That ends the polling.
        }
    }
}
