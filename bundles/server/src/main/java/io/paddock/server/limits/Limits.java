package io.paddock.server.limits;

import io.paddock.api.platform.InvalidSettingException;
import io.paddock.internal.transport.Limit;

/** The value of each {@link Limit} that the server itself enforces. */
@SuppressWarnings("EnumOrdinal") // An index into an array that never leaves the process.
public final class Limits {
    public static final int UNSET = -1;
    public static final int DEFAULT_REQUESTS_IN_FLIGHT = 2_000;
    public static final int DEFAULT_BYTES_IN_FLIGHT = 4 << 20;
    public static final int DEFAULT_TIME_SLICE_MILLIS = 25;
    public static final int DEFAULT_WATCHES = 10_000_000;
    public static final int DEFAULT_IDENTITIES = 100;
    public static final int DEFAULT_ACL_ENTRIES = 1_000;
    public static final int DEFAULT_PATH_DEPTH = 1_000;

    /** What a small heap needs for its young generation, its idle connections and the requests on their way. */
    private static final int WORKING_BYTES = 128 << 20;

    private final long[] values;
    private final boolean enforcesQuotas;

    private Limits(long[] values, boolean enforcesQuotas) {
        this.enforcesQuotas = enforcesQuotas;
        this.values = values;
    }

    public static Limits forHeap(long heapBytes) {
        return new Limits(new long[Limit.values().length], false)
                .with(Limit.SESSIONS, heapBytes / 4096)
                .with(Limit.REQUESTS_IN_FLIGHT, DEFAULT_REQUESTS_IN_FLIGHT)
                .with(Limit.BYTES_IN_FLIGHT, DEFAULT_BYTES_IN_FLIGHT)
                .with(Limit.TOTAL_BYTES_IN_FLIGHT, heapBytes / 64)
                .with(Limit.TIME_SLICE, DEFAULT_TIME_SLICE_MILLIS)
                .with(Limit.UNREAD_REPLIES, Math.min(64 << 20, heapBytes / 16))
                .with(Limit.MULTI_READ_SIZE, Math.min(64 << 20, heapBytes / 32))
                .with(Limit.CONNECTION_MEMORY, Math.max(heapBytes / 10, (heapBytes - WORKING_BYTES) / 4))
                .with(Limit.WATCHES, DEFAULT_WATCHES)
                .with(Limit.IDENTITIES, DEFAULT_IDENTITIES)
                .with(Limit.ACL_ENTRIES, DEFAULT_ACL_ENTRIES)
                .with(Limit.PATH_DEPTH, DEFAULT_PATH_DEPTH)
                .with(Limit.COMMIT_LAG, heapBytes / 6);
    }

    /** These limits, with one of them changed unless {@code value} is {@link #UNSET}. */
    public Limits with(Limit limit, long value) {
        if (value == UNSET) {
            return this;
        }
        if (value == 0) {
            throw new InvalidSettingException(limit.key(), "a limit of 0 would allow nothing; -1 means the default");
        }
        long[] changed = values.clone();
        changed[limit.ordinal()] = value;
        return new Limits(changed, enforcesQuotas);
    }

    public long get(Limit limit) {
        return values[limit.ordinal()];
    }

    public boolean enforcesQuotas() {
        return enforcesQuotas;
    }

    public Limits enforcingQuotas(boolean enforced) {
        return new Limits(values, enforced);
    }
}
