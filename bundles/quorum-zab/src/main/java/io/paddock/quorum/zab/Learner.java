package io.paddock.quorum.zab;

import io.paddock.quorum.zab.Message.Ack;
import io.paddock.quorum.zab.Message.Admitted;
import io.paddock.quorum.zab.Message.Alive;
import io.paddock.quorum.zab.Message.Credit;
import io.paddock.quorum.zab.Message.Join;
import io.paddock.quorum.zab.Message.Lease;
import io.paddock.quorum.zab.Message.NewLeader;
import io.paddock.quorum.zab.Message.Synced;
import java.util.ArrayDeque;
import org.jspecify.annotations.Nullable;

/** A follower or observer, as its leader sees it. It lasts for one {@link Join}, so nothing it said outlives a restart. */
final class Learner {
    private record LeaseRequest(long sentNanos, long afterRound, long committed) {}

    final long id;
    private final Node node;
    private final Join join;
    private final Feed feed;
    private final long joinedInRound;
    private final long syncPoint;
    private final ArrayDeque<LeaseRequest> leaseRequests = new ArrayDeque<>();
    private boolean toldNewLeader;
    private boolean synced;

    private long answeredRound;
    private long progressAt;
    private long creditOwed;

    Learner(Node node, long id, Join join, long round) {
        this.id = id;
        this.node = node;
        this.join = join;
        this.feed = new Feed(node, id, join);
        this.joinedInRound = round;
        this.syncPoint = node.history.last();
        this.progressAt = node.clock.awake();
        send(new Admitted(join.attempt(), feed.sent()));
    }

    /** Whether its word is worth anything: an empty server may have forgotten what it told another leader. */
    boolean counts() {
        return synced || !join.empty() || !node.hasPast();
    }

    boolean hasPromised() {
        return join.promised() && counts();
    }

    boolean isSynced() {
        return synced;
    }

    boolean hasAnswered(long round) {
        return answeredRound >= round && counts();
    }

    /** What it has on disk under this leader's epoch. */
    long acknowledged() {
        return synced ? feed.acknowledged() : -1;
    }

    long sent() {
        return feed.sent();
    }

    void on(Ack ack) {
        feed.acknowledged(ack.zxid());
        progressAt = node.clock.awake();
    }

    void on(Alive alive, long round) {
        answeredRound = alive.round();
        if (synced) {
            leaseRequests.add(new LeaseRequest(alive.sentNanos(), round, node.history.committed()));
        }
    }

    void on(Synced done, long round) {
        synced = true;
        progressAt = node.clock.awake();
        leaseRequests.add(new LeaseRequest(done.sentNanos(), round, node.history.committed()));
    }

    void partTaken() {
        feed.partTaken();
        progressAt = node.clock.awake();
    }

    /** See {@link Feed#pumpAhead}. */
    void pumpAhead() {
        feed.pumpAhead();
    }

    /**
     * Sends what is due.
     *
     * @param confirmedRound the newest round that a quorum has answered
     */
    void pump(long confirmedRound) {
        if (synced && !feed.isAwaitingAnswer()) {
            progressAt = node.clock.awake();
        }
        feed.pump();
        // An empty server gets its vote from this message, so a quorum without it must have confirmed the leader first.
        if (!toldNewLeader
                && feed.isClose()
                && feed.sent() >= syncPoint
                && (counts() || confirmedRound > joinedInRound)) {
            toldNewLeader = true;
            send(new NewLeader());
        }
    }

    /** See {@link Feed#giveCastingVote}. */
    void giveCastingVote(long zxid) {
        feed.giveCastingVote(zxid);
    }

    /** A lease follows all that was committed when it was asked for, which may have moved or ended a session. */
    void grantLease(long confirmedRound) {
        LeaseRequest newest = null;
        while (!leaseRequests.isEmpty()
                && leaseRequests.element().afterRound() < confirmedRound
                && leaseRequests.element().committed() <= feed.commitSent()) {
            newest = leaseRequests.remove();
        }
        if (newest != null) {
            send(new Lease(newest.sentNanos()));
        }
    }

    void repay(long bytes) {
        creditOwed += bytes;
        if (creditOwed >= node.limits.credit() / 4) {
            send(new Credit(creditOwed));
            creditOwed = 0;
        }
    }

    /** Why it must be dropped, to sync afresh, if it must. */
    @Nullable
    String fault() {
        if (toldNewLeader && !feed.isClose()) {
            return "it fell more than " + (node.limits.backlog() >> 20) + " MB behind";
        }
        if (synced) {
            return node.clock.hasPassed(node.settings.syncLimit(), progressAt)
                    ? "it acknowledged nothing for syncLimit"
                    : null;
        }
        return node.clock.hasPassed(node.settings.initLimit(), progressAt)
                ? "its sync made no progress for initLimit"
                : null;
    }

    void send(Message message) {
        node.network.send(id, message);
    }
}
