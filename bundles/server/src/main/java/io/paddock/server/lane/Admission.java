package io.paddock.server.lane;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.Zxid;
import io.paddock.internal.transport.Limit;
import io.paddock.protocol.Encodable;
import io.paddock.protocol.Handshake;
import io.paddock.server.context.Context;
import io.paddock.server.feed.Situation;
import io.paddock.server.feed.Submission;
import io.paddock.server.session.Lease;
import io.paddock.tree.Attachment;
import io.paddock.tree.Session;
import io.paddock.tree.Tree;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A handshake that the server has taken on: the terms it offers, and what it asks of the leader. */
final class Admission {
    private static final Logger LOG = LoggerFactory.getLogger(Admission.class);

    private final Handshake handshake;
    private final byte[] password;
    private final Context context;
    private final long token;
    private final int timeoutMillis;
    private final Lease lease;

    Admission(Handshake handshake, Context context, Object client) {
        this.timeoutMillis = context.settings().negotiate(handshake.timeoutMillis());
        this.handshake = handshake;
        this.context = context;
        this.token = context.random().nextLong();
        this.lease = new Lease(context.clock().nanos(), Lease.nanosFor(timeoutMillis));
        if (isResume()) {
            password = handshake.password();
        } else {
            password = new byte[Handshake.PASSWORD_BYTES];
            context.random().nextBytes(password);
        }
        if (timeoutMillis != handshake.timeoutMillis()) {
            context.clientLines()
                    .log(
                            LOG::info,
                            "{} asked for a session timeout of {} ms, and gets {} ms because of {}",
                            client,
                            handshake.timeoutMillis(),
                            timeoutMillis,
                            timeoutMillis > handshake.timeoutMillis() ? "minSessionTimeout" : "maxSessionTimeout");
        }
    }

    /** Why the handshake gets no answer, so that the client tries another server; null if there is no reason. */
    static @Nullable String objectionTo(Handshake handshake, Situation.Offer offer, LaneTools tools, Object client) {
        Tree tree = tools.view().tree();
        if (offer == Situation.Offer.NOTHING) {
            return "this server is not serving";
        }
        if (offer == Situation.Offer.READ_ONLY && (!handshake.acceptsReadOnly() || handshake.sessionId() != 0)) {
            return "this server takes only new read-only sessions";
        }
        if (handshake.lastZxidSeen() > tree.zxid()) {
            tools.context()
                    .clientLines()
                    .log(
                            LOG::info,
                            "Turned away {}: it has seen zxid {}, and this server only {}",
                            client,
                            Zxid.toString(handshake.lastZxidSeen()),
                            Zxid.toString(tree.zxid()));
            return "it is ahead of this server";
        }
        if (handshake.sessionId() == 0
                && tools.owned().count() >= tools.limiter().get(Limit.SESSIONS)) {
            tools.limiter().refused(Limit.SESSIONS, client, "it gets no session");
            return "this server has too many sessions";
        }
        return null;
    }

    int timeoutMillis() {
        return timeoutMillis;
    }

    long token() {
        return token;
    }

    Lease lease() {
        return lease;
    }

    Submission submission() {
        // A handshake can be held from before the server is told its id, but it is submitted only once there is a role.
        var attachment = new Attachment(context.serverId(), token, timeoutMillis);
        return isResume()
                ? new Submission.Resume(handshake.sessionId(), password, attachment)
                : new Submission.Open(password, attachment);
    }

    /** An id for a session that no other server knows, and that nobody can resume. */
    long localSessionId() {
        return (context.serverId() << Session.SERVER_ID_SHIFT) | (token >>> Byte.SIZE) | 1;
    }

    boolean hasTimedOut(long sinceNanos, long nowNanos) {
        return nowNanos - sinceNanos > MILLISECONDS.toNanos(timeoutMillis);
    }

    Encodable grant(long sessionId, boolean readOnly) {
        return out -> handshake.writeGrant(out, sessionId, timeoutMillis, password, readOnly);
    }

    Encodable refusal() {
        return handshake::writeExpired;
    }

    private boolean isResume() {
        return handshake.sessionId() != 0;
    }
}
