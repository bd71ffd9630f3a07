package io.paddock.server.status;

/** One lane's counts, or the sum of several. Latencies are in milliseconds. */
public record Traffic(
        long received,
        long sent,
        int connections,
        long outstanding,
        long answered,
        long totalLatency,
        long minLatency,
        long maxLatency) {
    public static final Traffic NONE = new Traffic(0, 0, 0, 0, 0, 0, Long.MAX_VALUE, 0);

    public Traffic plus(Traffic other) {
        return new Traffic(
                received + other.received,
                sent + other.sent,
                connections + other.connections,
                outstanding + other.outstanding,
                answered + other.answered,
                totalLatency + other.totalLatency,
                Math.min(minLatency, other.minLatency),
                Math.max(maxLatency, other.maxLatency));
    }
}
