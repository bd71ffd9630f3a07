package io.paddock.internal;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps lines that outsiders can cause from filling the disk or holding up a thread. Each kind of line, told by its
 * format, may come in a burst and then once a second. Any thread may use it.
 */
public final class LogLimiter {
    private static final int BURST = 100;
    private static final long NANOS_PER_LINE = SECONDS.toNanos(1);

    private static final class Kind {
        /** When the lines so far would have been through, at the steady rate. */
        long paidUntilNanos;

        long leftOut;

        Kind(long nowNanos) {
            paidUntilNanos = nowNanos;
        }
    }

    private final LongSupplier nanos;
    private final Map<String, Kind> kinds = new HashMap<>();

    public LogLimiter(LongSupplier nanos) {
        this.nanos = nanos;
    }

    /** Passes the line to {@code level}, such as {@code LOG::warn}, or counts it. {@code format} must be a constant. */
    public synchronized void log(BiConsumer<String, Object[]> level, String format, @Nullable Object... arguments) {
        long now = nanos.getAsLong();
        Kind kind = kinds.computeIfAbsent(format, key -> new Kind(now));
        long owed = Math.max(0, kind.paidUntilNanos - now) + NANOS_PER_LINE;
        if (owed > BURST * NANOS_PER_LINE) {
            kind.leftOut++;
            return;
        }
        level.accept(
                kind.leftOut == 0 ? format : format + " (" + kind.leftOut + " such lines were left out)", arguments);
        kind.paidUntilNanos = now + owed;
        kind.leftOut = 0;
    }
}
