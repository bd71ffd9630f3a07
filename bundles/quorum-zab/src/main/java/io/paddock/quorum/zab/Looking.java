package io.paddock.quorum.zab;

import io.paddock.api.Zxid;
import io.paddock.quorum.zab.Status.Activity;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A member without a leader. It joins one if it can, and otherwise stands once a quorum is looking too and would back
 * it. Until then it raises no epoch, so a member that comes and goes disturbs nobody.
 */
final class Looking extends State {
    private static final Logger LOG = LoggerFactory.getLogger(Looking.class);
    private static final Duration REMINDER = Duration.ofMinutes(1);
    private static final long NEVER = Long.MAX_VALUE;

    private final long since;
    private long successor;
    private long standAt = NEVER;
    private String complaint = "";
    private long complainedAt;

    /** {@code successor} is the server that this one has just handed over to, if any. */
    Looking(Node node, long successor) {
        super(node);
        this.successor = successor;
        this.since = node.clock.awake();
        this.complainedAt = since;
    }

    @Override
    Activity activity() {
        return Activity.LOOKING;
    }

    @Override
    long leader() {
        return successor;
    }

    @Override
    void act() {
        if (node.stopping) {
            return;
        }
        learnCommits();
        Status self = node.status();
        Peer leader = leaderToJoin(self);
        if (leader != null) {
            node.become(new Following(node, leader));
        } else if (!hasBackers(self)) {
            standAt = NEVER;
        } else if (!shouldDefer(self) || hasDeferredEnough()) {
            node.become(new Leading(node, nextEpoch(self)));
        }
    }

    /** A membership change that is known to be committed no longer needs the old quorum, which may be gone. */
    private void learnCommits() {
        for (Peer peer : node.peers.all()) {
            if (node.history.isChangingMembership()
                    && peer.status().ensembleId().equals(node.disk.standing().ensembleId())) {
                node.history.commit(node.history.sharedWith(peer.status().committedZxid()));
            }
        }
    }

    private @Nullable Peer leaderToJoin(Status self) {
        Peer best = null;
        for (Peer peer : node.peers.all()) {
            Status other = peer.status();
            boolean wanted = other.activity() == Activity.LEADING
                    ? self.mayJoin(other)
                    : other.activity() == Activity.STANDING && peer.report.countsYou() && self.wouldBack(other);
            long floor = best == null ? self.acceptedEpoch() : best.status().acceptedEpoch();
            if (wanted && node.isResponsive(peer) && other.acceptedEpoch() >= floor) {
                best = peer;
            }
        }
        return best;
    }

    private boolean hasBackers(Status self) {
        if (!self.eligible() || node.mayHaveOutgrownFile()) {
            return false;
        }
        for (Peer peer : node.peers.all()) {
            if (!self.hasPast() && peer.status().hasPast() && !holdsFailedFounding(peer, self)) {
                return false;
            }
        }
        return node.isQuorum(id -> id == node.id || backs(node.responsive(id), self));
    }

    /**
     * Whether all that a peer has is a founding that this server took part in, and that the voters lost in a crash
     * before it was committed. The peer has no vote, so it can never finish that founding itself.
     */
    private boolean holdsFailedFounding(Peer peer, Status self) {
        return !node.votes(peer.id)
                && peer.status().committedZxid() == 0
                && node.disk.hasSynced(node.id)
                && peer.status().ensembleId().equals(self.ensembleId());
    }

    private boolean backs(@Nullable Peer peer, Status self) {
        return peer != null
                && peer.status().activity() == Activity.LOOKING
                && peer.status().wouldBack(self)
                && (self.founded() || peer.file.hasShapeOf(node.settings.file()));
    }

    /** Whether another member is about to stand, or should. It saves split votes; safety does not rest on it. */
    private boolean shouldDefer(Status self) {
        long chosen = successor;
        boolean rivalled = false;
        for (Peer peer : node.peers.all()) {
            Status other = peer.status();
            if (!node.isResponsive(peer)) {
                continue;
            }
            boolean looking = other.activity() == Activity.LOOKING;
            if (looking && other.leader() != Status.NOBODY) {
                chosen = other.leader();
            }
            boolean better = self.wouldBack(other) && (!other.wouldBack(self) || peer.id > node.id);
            rivalled |= other.eligible() && (!looking || better);
        }
        return chosen == Status.NOBODY ? rivalled : chosen != node.id;
    }

    private boolean hasDeferredEnough() {
        if (standAt == NEVER) {
            long grace = node.settings.leaderTimeout().toNanos() / 10;
            standAt = node.clock.awake() + grace + node.random.nextLong(grace);
        }
        return node.clock.awake() >= standAt;
    }

    private long nextEpoch(Status self) {
        long highest = Math.max(self.acceptedEpoch(), Zxid.epoch(self.lastZxid()));
        for (Peer peer : node.peers.all()) {
            if (!peer.knownForeign) {
                highest = Math.max(highest, peer.status().acceptedEpoch());
            }
        }
        return highest + 1;
    }

    @Override
    void tick() {
        node.reportDue = true;
        Duration patience = node.settings.leaderTimeout();
        if (node.clock.hasPassed(patience, since)) {
            successor = Status.NOBODY;
        }
        if (node.clock.hasPassed(patience.multipliedBy(2), complainedAt)) {
            String now = Survey.whyLeaderless(node);
            if (!now.equals(complaint) || node.clock.hasPassed(REMINDER, complainedAt)) {
                LOG.warn("Server {} has no leader. {}", node.id, now);
                complaint = now;
                complainedAt = node.clock.awake();
            }
        }
    }
}
