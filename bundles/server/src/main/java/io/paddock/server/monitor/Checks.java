package io.paddock.server.monitor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.EnsembleStatus.MemberStatus;
import io.paddock.api.replication.Replica;
import io.paddock.api.replication.Role;
import io.paddock.internal.monitor.Health;
import io.paddock.server.context.Context;
import io.paddock.server.feed.Feed;
import io.paddock.server.feed.Situation;
import io.paddock.server.lane.ServerLane;
import java.util.List;
import java.util.Locale;
import java.util.function.BooleanSupplier;

/** The health checks. None waits for another thread, so they answer however the server is stuck. */
final class Checks {
    /** Well above the longest honest task, such as loading a snapshot, since a restart is the only remedy. */
    private static final long STUCK_SECONDS = 60;

    private final Context context;
    private final Feed feed;
    private final List<ServerLane> lanes;
    private final BooleanSupplier listening;
    private volatile long tickedNanos;

    Checks(Context context, Feed feed, List<ServerLane> lanes, BooleanSupplier listening) {
        this.listening = listening;
        this.context = context;
        this.feed = feed;
        this.lanes = lanes;
        this.tickedNanos = context.clock().nanos();
    }

    /** The replica has started, or its thread has come round again. */
    void ticked(long nowNanos) {
        tickedNanos = nowNanos;
    }

    Health live() {
        if (context.replica().isPresent() && secondsSince(tickedNanos) >= STUCK_SECONDS) {
            return new Health(false, "The replication thread has been stuck for " + secondsSince(tickedNanos) + " s");
        }
        for (ServerLane lane : lanes) {
            long stuck = secondsSince(lane.readUpToNanos());
            if (stuck >= STUCK_SECONDS) {
                return new Health(false, "A thread that serves clients has been stuck for " + stuck + " s");
            }
        }
        return new Health(true, "The server's threads are running");
    }

    Health ready() {
        Situation situation = feed.situation();
        if (situation.role() == Role.LOOKING) {
            return new Health(
                    false,
                    "This server has had no leader for " + secondsSince(situation.sinceNanos()) + " s" + problems());
        }
        if (!listening.getAsBoolean()) {
            return new Health(false, "No transport is taking clients");
        }
        Health live = live();
        return live.ok()
                ? new Health(true, "Serving as " + situation.role().name().toLowerCase(Locale.ROOT))
                : live;
    }

    Health safeToStop() {
        EnsembleStatus status = context.replica().map(Replica::status).orElse(null);
        if (status == null) {
            return new Health(false, "No quorum bundle is running, so nothing is known of the other servers");
        }
        if (status.members().size() == 1) {
            return new Health(false, "This is the only server");
        }
        return status.dispensable()
                ? new Health(true, "The ensemble keeps its quorum without this server")
                : new Health(false, "The other voters that are in sync are not a quorum" + problems());
    }

    private String problems() {
        var text = new StringBuilder();
        context.replica().map(Replica::status).ifPresent(status -> {
            for (MemberStatus member : status.members()) {
                boolean troubled = !member.problem().isEmpty() || member.role() == Role.LOOKING;
                if (member.id() != status.serverId() && member.voter() && troubled) {
                    text.append(". Server ")
                            .append(member.id())
                            .append(": ")
                            .append(member.problem().isEmpty() ? "not in sync with a leader" : member.problem());
                }
            }
        });
        return text.toString();
    }

    private long secondsSince(long nanos) {
        return NANOSECONDS.toSeconds(context.clock().nanos() - nanos);
    }
}
