package io.paddock.recipes.session;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.internal.LogLimiter;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Calls one listener, in order, on a thread that is its alone and ends when idle. */
public final class Notifier<T> {
    private static final Logger LOG = LoggerFactory.getLogger(Notifier.class);
    private static final LogLimiter LIMITER = new LogLimiter(System::nanoTime);
    private static final long BLOCKED_SECONDS = 5;
    private static final int MAX_FLIPS = 100;

    private final String subject;
    private final Consumer<T> listener;
    private final Consumer<Deque<T>> trim;
    private final ScheduledExecutorService timer;
    private final Executor thread = new ThreadPoolExecutor(
            0, 1, 1, SECONDS, new LinkedBlockingQueue<>(), Daemons.named("paddock-recipes-listener"));
    private final Deque<T> backlog = new ArrayDeque<>();
    private boolean delivering;
    private boolean closed;

    /** {@code trim} sees the backlog whenever it has grown, and keeps it within bounds. */
    Notifier(String subject, Consumer<T> listener, Consumer<Deque<T>> trim, ScheduledExecutorService timer) {
        this.subject = subject;
        this.listener = listener;
        this.trim = trim;
        this.timer = timer;
    }

    /** A trim for events that each replace the one before. */
    public static void keepLatest(Deque<?> backlog) {
        while (backlog.size() > 1) {
            backlog.removeFirst();
        }
    }

    /** A trim for two events that take turns. */
    public static void keepAlternating(Deque<?> backlog) {
        if (backlog.size() > MAX_FLIPS) {
            backlog.removeFirst();
            backlog.removeFirst();
        }
    }

    public synchronized void post(T event) {
        if (closed) {
            return;
        }
        backlog.add(event);
        trim.accept(backlog);
        if (!delivering) {
            delivering = true;
            thread.execute(this::deliver);
        }
    }

    /** Drops what has not been delivered. */
    public synchronized void close() {
        closed = true;
        backlog.clear();
    }

    private synchronized @Nullable T next() {
        delivering = !backlog.isEmpty();
        return backlog.poll();
    }

    private void deliver() {
        for (T event = next(); event != null; event = next()) {
            Future<?> alarm = timer.schedule(this::reportBlocked, BLOCKED_SECONDS, SECONDS);
            try {
                listener.accept(event);
            } catch (Throwable failure) {
                LIMITER.log(LOG::warn, "A listener of {} failed", subject, failure);
            } finally {
                alarm.cancel(false);
            }
        }
    }

    private void reportBlocked() {
        LIMITER.log(LOG::warn, "A listener of {} has blocked for {} s, and its events wait", subject, BLOCKED_SECONDS);
    }
}
