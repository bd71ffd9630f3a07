package io.paddock.server.feed;

import io.paddock.api.replication.Role;
import io.paddock.server.context.Clock;
import io.paddock.server.context.ServerSettings;

/**
 * The server's place in its ensemble, as of some moment. Times are {@link Clock#nanos}.
 *
 * @param sinceNanos when the role began
 * @param inTouchNanos the last moment at which this server is known to have had a leader with a quorum
 */
public record Situation(Role role, long sinceNanos, long inTouchNanos) {
    /** What a server does for a client that connects now. */
    public enum Offer {
        NOTHING,
        /** It holds the handshake, since an election is usually over in a moment. */
        SOON,
        READ_ONLY,
        READ_WRITE
    }

    public Offer offer(ServerSettings settings, long nowNanos) {
        if (role != Role.LOOKING) {
            return role == Role.LEADER && !settings.leaderServes() ? Offer.NOTHING : Offer.READ_WRITE;
        }
        if (nowNanos - sinceNanos < settings.leaderTimeoutNanos()) {
            return Offer.SOON;
        }
        return settings.readOnlyMode() ? Offer.READ_ONLY : Offer.NOTHING;
    }
}
