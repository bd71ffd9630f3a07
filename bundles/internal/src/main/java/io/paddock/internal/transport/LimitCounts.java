package io.paddock.internal.transport;

import java.util.concurrent.atomic.AtomicLongArray;

/** How often clients have run into each {@link Limit} since the server started. Any thread may use it. */
@SuppressWarnings("EnumOrdinal") // An index into an array that never leaves the process.
public final class LimitCounts {
    private final AtomicLongArray counts = new AtomicLongArray(Limit.values().length);

    public void add(Limit limit) {
        counts.incrementAndGet(limit.ordinal());
    }

    public long get(Limit limit) {
        return counts.get(limit.ordinal());
    }
}
