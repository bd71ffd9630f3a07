package io.paddock.itests.support;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.harness.Await;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;

/** A thread that repeats one client's work until it is closed. */
public abstract class Worker implements AutoCloseable {
    /** Short enough for sessions to expire during a fault. */
    protected static final Duration SESSION_TIMEOUT = Duration.ofSeconds(6);

    private final Duration pace;
    private final AtomicLong successes = new AtomicLong();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile boolean stopping;

    /** Rests for {@code pace} after each attempt. */
    protected Worker(Duration pace) {
        this.pace = pace;
    }

    /** Does the work once, and says whether it got through. */
    protected abstract boolean attempt() throws Exception;

    protected abstract void disconnect();

    public final void start() {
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
                Await.pause(pace);
            }
            ended.complete(null);
        } catch (Exception | AssertionError e) {
            ended.completeExceptionally(e);
        } finally {
            disconnect();
        }
    }

    public final long successes() {
        return successes.get();
    }

    /** Returns once an attempt that began after this call has got through. */
    public final void awaitProgress() {
        long target = successes() + 2;
        Await.until(getClass().getSimpleName() + " to make progress", () -> {
            if (ended.isDone()) {
                ended.join();
            }
            return successes() >= target;
        });
    }

    public final void stop() {
        stopping = true;
    }

    @Override
    public final void close() {
        stop();
        ended.orTimeout(Await.PATIENCE.toSeconds(), SECONDS).join();
    }
}
