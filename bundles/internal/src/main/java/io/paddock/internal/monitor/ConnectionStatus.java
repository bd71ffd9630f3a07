package io.paddock.internal.monitor;

import java.net.InetSocketAddress;

/**
 * One client connection. Counts and times run from its start, or from the last {@link Monitor#resetConnections}.
 *
 * @param address port 0 marks a client inside the server's process
 * @param sessionId 0 until the handshake is answered
 * @param paused whether the server has stopped reading from it, because its requests or replies have piled up
 * @param last the newest request answered
 */
public record ConnectionStatus(
        InetSocketAddress address,
        boolean secure,
        long sessionId,
        int timeoutMillis,
        long sinceMillis,
        boolean paused,
        int outstanding,
        long received,
        long sent,
        int watchedPaths,
        Answer last,
        Latency latency) {
    /**
     * A request that has been answered.
     *
     * @param operation ZooKeeper's short name, such as {@code GETD}; {@code NA} before the first
     * @param xid the newest that the client chose, or -1
     * @param zxid the server's when it answered, or -1
     * @param atNanos by {@link System#nanoTime}, or 0
     */
    public record Answer(String operation, int xid, long zxid, long atNanos) {}

    /** In nanoseconds. */
    public record Latency(long last, long min, long mean, long max) {}
}
