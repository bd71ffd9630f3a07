package io.paddock.server.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.replication.Role;
import io.paddock.server.feed.Situation;

/**
 * How long a server may go on speaking to a client without word from a leader. At a third of the session's timeout it
 * must hang up, so that the client is warned long before the session can expire elsewhere.
 *
 * @param startNanos when the handshake was sent to the leader; its commit proves that the server was in touch then
 */
public record Lease(long startNanos, long lengthNanos) {
    public static long nanosFor(int timeoutMillis) {
        return MILLISECONDS.toNanos(timeoutMillis) / 3;
    }

    public boolean hasRunOut(Situation situation, long nowNanos) {
        return situation.role() != Role.STANDALONE
                && nowNanos - situation.inTouchNanos() >= lengthNanos
                && nowNanos - startNanos >= lengthNanos;
    }
}
