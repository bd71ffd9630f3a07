package io.paddock.server.status;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.server.context.Clock;

/** Counts on a lane's thread with plain fields, and publishes once a round for other threads. */
public final class TrafficMeter {
    private final Clock clock;

    private long roundNanos;
    private long received;
    private long sent;
    private long answered;
    private long totalLatency;
    private long minLatency = Long.MAX_VALUE;
    private long maxLatency;

    private volatile Traffic published = Traffic.NONE;

    public TrafficMeter(Clock clock) {
        this.clock = clock;
    }

    public void startRound() {
        roundNanos = clock.nanos();
    }

    /** The clock is read once a round, which is precise enough for milliseconds. */
    public long roundNanos() {
        return roundNanos;
    }

    public void received() {
        received++;
    }

    public void sent() {
        sent++;
    }

    public void answered(long arrivedNanos) {
        long latency = NANOSECONDS.toMillis(roundNanos - arrivedNanos);
        answered++;
        totalLatency += latency;
        minLatency = Math.min(minLatency, latency);
        maxLatency = Math.max(maxLatency, latency);
    }

    public void publish(int connections, long outstanding) {
        published =
                new Traffic(received, sent, connections, outstanding, answered, totalLatency, minLatency, maxLatency);
    }

    public Traffic read() {
        return published;
    }
}
