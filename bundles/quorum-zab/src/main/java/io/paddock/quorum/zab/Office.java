package io.paddock.quorum.zab;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.Zxid;
import io.paddock.api.replication.Leadership;
import io.paddock.api.replication.MembershipChange;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Membership;
import io.paddock.quorum.membership.ReconfigRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** An established leader's say over the membership, and its record of who is alive. */
final class Office implements Leadership {
    private final Node node;
    private final Learners learners;
    private final long tookOfficeNanos;
    private final Map<Long, Long> lastHeardNanos = new HashMap<>();

    Office(Node node, Learners learners) {
        this.node = node;
        this.learners = learners;
        this.tookOfficeNanos = node.clock.nanos();
    }

    void heardFrom(long serverId) {
        lastHeardNanos.put(serverId, node.clock.nanos());
    }

    @Override
    public long lastHeardNanos(long serverId) {
        return serverId == node.id ? node.clock.nanos() : lastHeardNanos.getOrDefault(serverId, tookOfficeNanos);
    }

    @Override
    public MembershipChange plan(
            @Nullable String joining,
            @Nullable String leaving,
            @Nullable String newMembers,
            long fromVersion,
            long zxid)
            throws RefusedException {
        Charter current = node.history.newestCharter();
        if (!node.settings.reconfigEnabled()) {
            throw new RefusedException(ErrorCode.RECONFIG_DISABLED);
        }
        if (current == null || node.isStandalone()) {
            throw new RefusedException(ErrorCode.UNIMPLEMENTED, "a standalone server cannot be reconfigured");
        }
        if (node.history.isChangingMembership()) {
            throw new RefusedException(ErrorCode.RECONFIG_IN_PROGRESS);
        }
        if (fromVersion != -1 && fromVersion != current.published().version()) {
            throw new RefusedException(ErrorCode.BAD_VERSION);
        }
        Membership next = new ReconfigRequest(joining, leaving, newMembers)
                .applyTo(current.published(), node.settings.standaloneEnabled() ? 2 : 1)
                .withVersion(zxid);
        if (next.isQuorum(this::isInSync)) {
            return change(new Charter(zxid, next, next));
        }
        // Servers that are strangers until this change names them could not sync beforehand. They vote once they have.
        if (next.isQuorum(id -> isInSync(id) || node.peers.isKnocking(id))) {
            return change(new Charter(zxid, current.voting(), next));
        }
        throw new RefusedException(ErrorCode.NEW_CONFIG_NO_QUORUM, "too few of the new voters are running and in sync");
    }

    /** The change that the leader should make unasked, if there is one. */
    @Nullable
    MembershipChange dueChange(long zxid) {
        if (node.isStandalone() || node.history.isChangingMembership()) {
            return null;
        }
        Charter current = node.history.newestCharter();
        Membership next;
        if (current == null) {
            next = completedFile().withVersion(node.settings.reconfigEnabled() ? firstVersion() : 0);
        } else if (node.settings.reconfigEnabled() && current.awaitsJoiners()) {
            next = current.published();
        } else if (!node.settings.reconfigEnabled() && filesAskToChange(current.published())) {
            next = completedFile().completedBy(current.published()).withVersion(0);
        } else {
            return null;
        }
        return next.isQuorum(this::isInSync) ? change(new Charter(zxid, next, next)) : null;
    }

    /** Clients that have read ZooKeeper's version may make a reconfig depend on it. */
    private long firstVersion() {
        return Math.max(Zxid.of(1, 0), node.isImported() ? node.settings.file().version() : 0);
    }

    /** Files may call a server by different names, so they need only agree on addresses to change nothing else. */
    private boolean filesAskToChange(Membership current) {
        Membership file = node.settings.file();
        if (file.agreesWith(current)) {
            return false;
        }
        Predicate<Membership> same = file.hasShapeOf(current) ? file::agreesWith : file::hasShapeOf;
        LongPredicate asks = id -> {
            Peer peer = node.responsive(id);
            return id == node.id || (peer != null && same.test(peer.file));
        };
        return node.isQuorum(asks) && file.isQuorum(asks);
    }

    private Membership completedFile() {
        Membership file = node.settings.file();
        for (Peer peer : node.peers.all()) {
            file = file.completedBy(peer.file);
        }
        return file;
    }

    private boolean isInSync(long id) {
        return learners.isLeaderOr(id, learner -> learner.isSynced() && node.responsive(id) != null);
    }

    private MembershipChange change(Charter charter) {
        boolean standalone =
                node.settings.isStandalone() && charter.published().members().size() == 1;
        return new MembershipChange(
                charter.encode(), standalone ? "" : charter.published().toString());
    }
}
