package io.paddock.quorum.zab;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * Two kinds of time. Leases use the real one. Timeouts use the time for which this member was running, so that after a
 * pause of its own it reads its sockets before it blames anyone for silence.
 */
final class Clock {
    private final LongSupplier nanoTime;
    private long lastTick;
    private long awake;

    Clock(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        this.lastTick = nanoTime.getAsLong();
    }

    long nanos() {
        return nanoTime.getAsLong();
    }

    /** Running time, as of the last tick. */
    long awake() {
        return awake;
    }

    boolean hasPassed(Duration limit, long awakeSince) {
        return awake - awakeSince > limit.toNanos();
    }

    void tick(long longestStep) {
        long now = nanos();
        awake += Math.min(now - lastTick, longestStep);
        lastTick = now;
    }
}
