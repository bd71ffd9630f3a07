package io.paddock.server.limits;

import io.paddock.api.Printable;
import io.paddock.internal.LogLimiter;
import io.paddock.internal.transport.Limit;
import io.paddock.internal.transport.LimitCounts;
import io.paddock.tree.Quota;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The limits in force, and where their breaches are counted and logged. Any thread may use it. */
public final class Limiter {
    private static final Logger LOG = LoggerFactory.getLogger(Limiter.class);

    /** A server that is never configured, as in a simulation, behaves the same on every machine. */
    private static final long NOMINAL_HEAP_BYTES = 4L << 30;

    private final LogLimiter lines;
    private final LimitCounts counts = new LimitCounts();
    private final AtomicLong connectionMemory = new AtomicLong();
    private volatile Limits limits = Limits.forHeap(NOMINAL_HEAP_BYTES);

    public Limiter(LogLimiter lines) {
        this.lines = lines;
    }

    public void configure(Limits changed) {
        limits = changed;
    }

    public Limits limits() {
        return limits;
    }

    public long get(Limit limit) {
        return limits.get(limit);
    }

    public LimitCounts counts() {
        return counts;
    }

    /** Adds to what the connections of all lanes hold, and returns the sum. */
    public long addConnectionMemory(long bytes) {
        return connectionMemory.addAndGet(bytes);
    }

    /** Notes that {@code client} has lost a request or its connection to a limit. */
    public void refused(Limit limit, Object client, String consequence) {
        counts.add(limit);
        lines.log(LOG::warn, format(limit), client, get(limit), consequence);
    }

    /** Notes that {@code client} has to wait. Bulk loaders do so all the time, so {@code firstTime} decides on the log. */
    public void slowed(Limit limit, Object client, boolean firstTime) {
        counts.add(limit);
        if (firstTime) {
            lines.log(LOG::info, format(limit), client, get(limit), "its further requests wait");
        }
    }

    /** Notes a write that went, or would have gone, past a quota. */
    public void overQuota(Limit kind, Object client, Quota quota) {
        counts.add(kind);
        lines.log(
                LOG::warn,
                kind == Limit.HARD_QUOTA
                        ? "{} has reached the hard quota of {}, which is {} with {} in use: its write is refused"
                        : "{} has passed the soft quota of {}, which is {} with {} in use",
                client,
                Printable.of(quota.path().toString()),
                quota.limits().text(),
                quota.usage().text());
    }

    /** A format for each limit, so that a flood of one kind does not silence the others. */
    private static String format(Limit limit) {
        return "{} has reached " + limit.key() + ", which is {}: {}";
    }
}
