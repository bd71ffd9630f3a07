package io.paddock.quorum.zab;

import static java.util.Objects.requireNonNull;

import io.paddock.api.replication.Leadership;
import io.paddock.api.replication.MembershipChange;
import io.paddock.api.replication.Role;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.zab.Message.Ack;
import io.paddock.quorum.zab.Message.Alive;
import io.paddock.quorum.zab.Message.Forward;
import io.paddock.quorum.zab.Message.Join;
import io.paddock.quorum.zab.Message.Report;
import io.paddock.quorum.zab.Message.SnapshotPartTaken;
import io.paddock.quorum.zab.Message.Synced;
import io.paddock.quorum.zab.Message.Transfer;
import io.paddock.quorum.zab.Status.Activity;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The leader of one epoch, from standing for it to stepping down: discovery, then sync, then broadcast. */
final class Leading extends State {
    private static final Logger LOG = LoggerFactory.getLogger(Leading.class);

    private final long epoch;
    private final long stoodAt;
    private final History history;
    private final Learners learners;
    private final Rounds rounds;
    private final Proposer proposer;
    private final Tenure tenure;
    private boolean promiseDurable;
    private long roundAfterLastJoin;
    private boolean discovered;
    private boolean roundDue;
    private boolean membershipCheckDue = true;
    private boolean commitPointDue;

    /** Present once a quorum shares this leader's history. */
    private @Nullable Office office;

    Leading(Node node, long epoch) {
        super(node);
        this.epoch = epoch;
        this.stoodAt = node.clock.awake();
        this.history = node.history;
        this.learners = new Learners(node);
        this.rounds = new Rounds(node, learners);
        this.proposer = new Proposer(this, epoch);
        this.tenure = new Tenure(node, learners, epoch);
        String known = node.disk.standing().ensembleId();
        node.disk.acceptEpoch(known.isEmpty() ? newEnsembleId(node) : known, epoch, node.isImported());
        whenDurable(() -> promiseDurable = true);
    }

    private static String newEnsembleId(Node node) {
        return (node.isImported() && !node.isStandalone() ? Status.TAKEN_OVER : "")
                + HexFormat.of().toHexDigits(node.random.nextLong());
    }

    @Override
    Activity activity() {
        return office == null ? Activity.STANDING : Activity.LEADING;
    }

    @Override
    long leader() {
        return node.id;
    }

    @Override
    @Nullable
    Leadership leadership() {
        return isServing() ? office : null;
    }

    private boolean isServing() {
        return node.role() != Role.LOOKING;
    }

    @Override
    void received(long from, Message message) {
        Learner learner = learners.get(from);
        if (message instanceof Join join) {
            admit(from, join);
        } else if (learner != null) {
            received(learner, message);
        }
    }

    private void received(Learner learner, Message message) {
        if (message instanceof Ack ack) {
            learner.on(ack);
        } else if (message instanceof Forward forward) {
            forward.requests().forEach(requests -> proposer.enqueue(requests, learner));
        } else if (message instanceof Alive alive) {
            learner.on(alive, rounds.latest());
            heardFrom(learner);
        } else if (message instanceof Synced synced) {
            learner.on(synced, rounds.latest());
            heardFrom(learner);
            roundDue = true;
            membershipCheckDue = true;
        } else if (message instanceof SnapshotPartTaken) {
            learner.partTaken();
        } else if (message instanceof Transfer transfer) {
            transferLeadership(transfer.successor());
        } else if (message instanceof Report report && !report.status().follows(node.id, epoch)) {
            remove(learner.id, "it left");
        }
    }

    private void heardFrom(Learner learner) {
        if (office != null && learner.isSynced()) {
            office.heardFrom(learner.id);
        }
    }

    private void admit(long id, Join join) {
        if (join.epoch() == epoch) {
            remove(id, "it joins again");
            learners.add(new Learner(node, id, join, rounds.latest()));
            roundAfterLastJoin = rounds.latest() + 1;
            roundDue = true;
        }
    }

    @Override
    void unlinked(long peerId, String reason) {
        remove(peerId, reason);
    }

    private void remove(long id, String reason) {
        Learner learner = learners.remove(id);
        if (learner != null) {
            proposer.forget(learner);
            if (isServing() && !tenure.isHandingOver()) {
                LOG.info("Leader {} lost server {}: {}", node.id, id, reason);
            }
            if (office != null && !learners.isQuorumWithLeader(Learner::counts)) {
                tenure.end("the quorum was lost with server " + id);
            }
        }
    }

    @Override
    void submit(byte[] requests) {
        proposer.enqueue(requests, null);
    }

    @Override
    void transferLeadership(long successor) {
        if (learners.canSucceed(successor)) {
            tenure.handOver(successor, "server " + successor + " was asked to lead");
        } else if (successor != node.id) {
            LOG.warn("Leader {} cannot hand over to server {}, which is not a voter in sync", node.id, successor);
        }
    }

    @Override
    void act() {
        if (office == null) {
            establish();
        }
        if (roundDue) {
            roundDue = false;
            rounds.begin();
        }
        boolean confirmed = rounds.confirm();
        Office established = office;
        if (established != null) {
            commit();
            serve(confirmed);
            propose(established);
        }
        if (discovered) {
            feedLearners();
        } else if (node.isImported()) {
            // Its own promise waits for its import to reach the disk, and nobody is served meanwhile.
            learners.forEach(Learner::pumpAhead);
        }
        if (established == null) {
            checkCandidacy();
        } else if (node.stopping || !node.votes(node.id)) {
            tenure.handOver(
                    learners.bestSuccessor(), node.stopping ? "this server is stopping" : "this server lost its vote");
        } else if (proposer.isExhausted()) {
            tenure.handOver(node.id, "the zxids of epoch " + epoch + " ran out");
        }
        tenure.stepDownIfDue();
    }

    private void establish() {
        // The round shows that the promises all stood at one moment. A server that promised, lost its disk and caught
        // up
        // with the old leader would otherwise be counted on both sides.
        if (!discovered
                && promiseDurable
                && learners.isQuorumWithLeader(each -> each.hasPromised() && each.hasAnswered(roundAfterLastJoin))) {
            discovered = true;
            node.disk.enterEpoch(node.id);
            proposer.awaitDisk(0);
        }
        if (proposer.durable() >= 0 && learners.isQuorumWithLeader(Learner::isSynced)) {
            office = new Office(node, learners);
            history.commit(history.last());
            node.reportDue = true;
            roundDue = true;
        }
    }

    private void checkCandidacy() {
        if (node.stopping) {
            tenure.end("this server is stopping");
        } else if (!node.isQuorum(id -> id == node.id || mayYetBack(id))) {
            tenure.end("no quorum backs it for epoch " + epoch);
        } else if (!discovered && node.clock.hasPassed(node.settings.initLimit(), stoodAt)) {
            tenure.end("no quorum accepted epoch " + epoch + " within initLimit");
        }
    }

    private boolean mayYetBack(long id) {
        Peer peer = node.responsive(id);
        if (peer == null) {
            return false;
        }
        Learner learner = learners.get(id);
        if (learner != null) {
            return discovered ? learner.counts() : learner.hasPromised();
        }
        Status other = peer.status();
        return other.follows(node.id, epoch)
                || (other.activity() == Activity.LOOKING
                        && other.acceptedEpoch() < epoch
                        && other.wouldBack(node.status()));
    }

    private void commit() {
        boolean changing = history.isChangingMembership();
        long durable = learners.durableOnQuorum(proposer.durable());
        if (durable > history.committed()) {
            rounds.quorumHeard();
            history.commit(durable);
        }
        if (changing && !history.isChangingMembership()) {
            Charter charter = requireNonNull(history.committedCharter());
            LOG.info(
                    "The membership is now {}{}",
                    charter.published().toLine(),
                    charter.awaitsJoiners() ? "; the new servers vote once they have caught up" : "");
            commitPointDue = true;
            roundDue = true;
            node.actAgain();
        }
    }

    /** Clients are served from the first confirmed round on, and never before the ensemble is founded. */
    private void serve(boolean roundConfirmed) {
        if (!roundConfirmed) {
            return;
        }
        boolean standalone = node.isStandalone();
        if (standalone || history.committedCharter() != null) {
            node.machine.inTouch(rounds.confirmedBeganNanos());
            node.serveAs(standalone ? Role.STANDALONE : Role.LEADER, node.id);
        }
    }

    private void propose(Office established) {
        if (commitPointDue && !proposer.isExhausted()) {
            commitPointDue = false;
            proposer.recordCommitPoint();
        }
        if (tenure.isHandingOver() || proposer.isExhausted()) {
            return;
        }
        if (membershipCheckDue) {
            membershipCheckDue = false;
            MembershipChange change = established.dueChange(proposer.nextZxid());
            if (change != null) {
                proposer.announce(change);
            }
        }
        if (proposer.canDecide()) {
            proposer.decide(established);
        }
        if (proposer.canDecide()) {
            // One entry at a time, so that the others can start on it.
            node.actAgain();
        }
    }

    private void feedLearners() {
        long unneeded = Long.MAX_VALUE;
        Learner faulty = null;
        for (Learner learner : learners) {
            if (learner.fault() != null) {
                faulty = learner;
                continue;
            }
            learner.pump(rounds.confirmed());
            if (isServing()) {
                learner.grantLease(rounds.confirmed());
            }
            unneeded = Math.min(unneeded, learner.sent());
        }
        if (mayOthersCommitFirst()) {
            learners.giveCastingVotes(proposer.durable());
        }
        // Nobody will ask a single server for old entries, and each collection of garbage would copy them.
        history.trim(unneeded, node.role() == Role.STANDALONE ? 0 : node.limits.recent(), node.limits.backlog());
        if (faulty != null) {
            node.disconnect(faulty.id, requireNonNull(faulty.fault()));
        }
    }

    /** Leases and quorums go by what this leader knows to be committed, so nobody may get ahead of it in those. */
    private boolean mayOthersCommitFirst() {
        return isServing() && !history.isChangingMembership() && !node.machine.isTakingSessionAway();
    }

    @Override
    void tick() {
        roundDue = true;
        membershipCheckDue = true;
        if (office != null && rounds.isOverdue()) {
            tenure.end("no quorum answered for " + node.settings.leaderTimeout().toMillis() + " ms");
        }
        tenure.checkFitness(office != null);
    }
}
