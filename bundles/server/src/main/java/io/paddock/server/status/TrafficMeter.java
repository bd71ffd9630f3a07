package io.paddock.server.status;

import io.paddock.api.monitor.DurationMeter;
import io.paddock.internal.monitor.Sizes;
import io.paddock.internal.monitor.Traffic;
import io.paddock.server.context.Clock;
import java.util.EnumMap;
import java.util.Map;

/** Counts for one lane, on its thread and in plain fields. It reads the clock by the round, never by the request. */
public final class TrafficMeter {
    private static final class Count {
        long value;
    }

    private final Clock clock;
    private final Sampler sampler;
    private final Map<Tally, Count> tallies = new EnumMap<>(Tally.class);
    private final Count bytesReceived = tally(Tally.BYTES_RECEIVED);
    private final Count bytesSent = tally(Tally.BYTES_SENT);
    private long roundNanos;
    private long received;
    private long sent;
    private DurationMeter reads = new DurationMeter();
    private DurationMeter writes = new DurationMeter();
    private int lastReply = -1;
    private int minReply = Integer.MAX_VALUE;
    private int maxReply = -1;

    public TrafficMeter(Clock clock) {
        this.clock = clock;
        this.sampler = new Sampler();
    }

    public void startRound() {
        roundNanos = clock.nanos();
    }

    /** When the requests now being read count as having arrived. */
    public long roundNanos() {
        return roundNanos;
    }

    public Sampler sampler() {
        return sampler;
    }

    public void count(Tally tally) {
        count(tally, 1);
    }

    public void count(Tally tally, int more) {
        tally(tally).value += more;
    }

    private Count tally(Tally tally) {
        return tallies.computeIfAbsent(tally, key -> new Count());
    }

    long nowNanos() {
        return clock.nanos();
    }

    void received(int bytes) {
        received++;
        bytesReceived.value += bytes;
    }

    void sent(int bytes) {
        sent++;
        bytesSent.value += bytes;
        lastReply = bytes - Integer.BYTES;
        minReply = Math.min(minReply, lastReply);
        maxReply = Math.max(maxReply, lastReply);
    }

    void answered(long nanos, int readCount, int writeCount) {
        if (readCount > 0) {
            reads.add(nanos, readCount);
        }
        if (writeCount > 0) {
            writes.add(nanos, writeCount);
        }
    }

    public Traffic read(int connections, long outstanding, long watches) {
        Sizes replies = lastReply < 0 ? Sizes.NONE : new Sizes(lastReply, minReply, maxReply);
        return new Traffic(
                received,
                sent,
                reads.read(),
                writes.read(),
                replies,
                read(Tally.FAILED_LOGINS),
                connections,
                outstanding,
                watches);
    }

    public long read(Tally tally) {
        return tally(tally).value;
    }

    public void reset() {
        received = 0;
        sent = 0;
        reads = new DurationMeter();
        writes = new DurationMeter();
        lastReply = -1;
        minReply = Integer.MAX_VALUE;
        maxReply = -1;
        tallies.values().forEach(count -> count.value = 0);
    }
}
