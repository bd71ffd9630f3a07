package io.paddock.internal.monitor;

import io.paddock.api.monitor.Durations;

/**
 * What this server's clients have asked of it, since it started or was {@linkplain Monitor#resetTraffic reset}. A
 * request's time runs from when the server began to read its batch until the reply was handed to the socket.
 *
 * @param received messages, pings and handshakes among them
 * @param sent messages, watch events among them
 * @param reads the requests that this server answered alone, apart from pings
 * @param writes the requests that went through the leader
 * @param connections how many are open now
 * @param outstanding how many requests wait for an answer now
 * @param watches how many are set now
 */
public record Traffic(
        long received,
        long sent,
        Durations reads,
        Durations writes,
        Sizes replies,
        long failedLogins,
        int connections,
        long outstanding,
        long watches) {
    public static final Traffic NONE = new Traffic(0, 0, Durations.NONE, Durations.NONE, Sizes.NONE, 0, 0, 0, 0);

    /** Reads and writes together. */
    public Durations latency() {
        return reads.plus(writes);
    }

    public Traffic plus(Traffic other) {
        return new Traffic(
                received + other.received,
                sent + other.sent,
                reads.plus(other.reads),
                writes.plus(other.writes),
                replies.plus(other.replies),
                failedLogins + other.failedLogins,
                connections + other.connections,
                outstanding + other.outstanding,
                watches + other.watches);
    }
}
