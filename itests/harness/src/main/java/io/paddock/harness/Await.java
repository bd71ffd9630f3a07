package io.paddock.harness;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;

/** Polls for something that another process will bring about. */
public final class Await {
    /** Long enough for a loaded machine: reaching it means that the thing will not happen. */
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private static final long SHORTEST_PAUSE_NANOS = 10_000_000;
    private static final long LONGEST_PAUSE_NANOS = 50_000_000;

    private Await() {}

    /** Returns once {@code condition} holds. */
    public static void until(String what, Callable<Boolean> condition) {
        value(what, () -> condition.call() ? Optional.of(true) : Optional.empty());
    }

    /** Returns the first value that {@code probe} finds. A checked exception counts as "not yet". */
    public static <T> T value(String what, Callable<Optional<T>> probe) {
        long began = System.nanoTime();
        Exception lastFailure = null;
        while (System.nanoTime() - began < PATIENCE.toNanos()) {
            try {
                Optional<T> found = probe.call();
                if (found.isPresent()) {
                    return found.get();
                }
            } catch (RuntimeException e) {
                throw e;
            } catch (InterruptedException e) {
                throw interrupted(e);
            } catch (Exception e) {
                lastFailure = e;
            }
            // Each probe costs both sides some CPU, which a slow thing needs more than the prober does.
            pause(Duration.ofNanos(
                    Math.max(SHORTEST_PAUSE_NANOS, Math.min((System.nanoTime() - began) / 10, LONGEST_PAUSE_NANOS))));
        }
        throw new AssertionError("Waited " + PATIENCE.toSeconds() + " s in vain for " + what, lastFailure);
    }

    /** Lets time pass, for when the passing of time is itself under test. */
    public static void pause(Duration duration) {
        try {
            NANOSECONDS.sleep(duration.toNanos());
        } catch (InterruptedException e) {
            throw interrupted(e);
        }
    }

    private static IllegalStateException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return new IllegalStateException(cause);
    }
}
