package io.paddock.itests.drill;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.harness.Await;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** A thread that repeats one client's work until it is closed. */
abstract class Worker implements AutoCloseable {
    /** Short enough for sessions to expire during a fault. */
    static final Duration SESSION_TIMEOUT = Duration.ofSeconds(6);

    private final AtomicLong successes = new AtomicLong();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile boolean stopping;

    /** Does the work once, and says whether it got through. */
    abstract boolean attempt() throws Exception;

    abstract void disconnect();

    final void start() {
        var thread = new Thread(this::repeat, getClass().getSimpleName());
        thread.setDaemon(true);
        thread.start();
    }

    private void repeat() {
        try {
            while (!stopping) {
                if (attempt()) {
                    successes.incrementAndGet();
                }
                Await.pause(Duration.ofMillis(1));
            }
            ended.complete(null);
        } catch (Exception | AssertionError e) {
            ended.completeExceptionally(e);
        } finally {
            disconnect();
        }
    }

    final long successes() {
        return successes.get();
    }

    /** Returns once an attempt that began after this call has got through. */
    final void awaitProgress() {
        long target = successes() + 2;
        Await.until(getClass().getSimpleName() + " to make progress", () -> {
            ended.getNow(null);
            return successes() >= target;
        });
    }

    final void stop() {
        stopping = true;
    }

    @Override
    public final void close() {
        stop();
        ended.orTimeout(Await.PATIENCE.toSeconds(), SECONDS).join();
    }
}
