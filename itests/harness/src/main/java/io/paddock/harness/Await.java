package io.paddock.harness;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;

/** Polls for something that another process will bring about. */
public final class Await {
    /** Long enough for a loaded machine: reaching it means that the thing will not happen. */
    public static final Duration PATIENCE = Duration.ofSeconds(60);

    private Await() {}

    /** Returns once {@code condition} holds. */
    public static void until(String what, Callable<Boolean> condition) {
        value(what, () -> condition.call() ? Optional.of(true) : Optional.empty());
    }

    /** Returns the first value that {@code probe} finds. A checked exception counts as "not yet". */
    public static <T> T value(String what, Callable<Optional<T>> probe) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        Exception lastFailure = null;
        while (System.nanoTime() - deadline < 0) {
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
            pause(Duration.ofMillis(10));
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
