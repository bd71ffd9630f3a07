package io.paddock.quorum.zab;

import io.paddock.quorum.zab.Status.Activity;
import org.jspecify.annotations.Nullable;

/** When a leader steps down: at once, or after it has brought a successor level. */
final class Tenure {
    private record HandOver(long successor, String reason, long beganAt) {}

    private final Node node;
    private final Learners learners;
    private final long epoch;
    private @Nullable HandOver handOver;
    private @Nullable String ended;

    Tenure(Node node, Learners learners, long epoch) {
        this.node = node;
        this.learners = learners;
        this.epoch = epoch;
    }

    boolean isHandingOver() {
        return handOver != null;
    }

    void end(String reason) {
        ended = reason;
    }

    /** Stops taking requests. The successor may be this server, in a new epoch, or nobody. */
    void handOver(long successor, String reason) {
        if (handOver == null) {
            handOver = new HandOver(successor, reason, node.clock.awake());
        }
    }

    void checkFitness(boolean established) {
        if (node.disk.isStalledFor(node.settings.leaderTimeout()) && node.isQuorum(this::hasHealthyDisk)) {
            end("this server's disk stalled for "
                    + node.settings.leaderTimeout().toMillis() + " ms");
        }
        for (Peer peer : node.peers.all()) {
            Status other = peer.status();
            // It promised that epoch to a candidate who failed, and may follow nothing older.
            if (established
                    && node.isResponsive(peer)
                    && other.activity() == Activity.LOOKING
                    && other.acceptedEpoch() > epoch
                    && other.mayJoin(node.status())) {
                handOver(node.id, "server " + peer.id + " needs an epoch above " + other.acceptedEpoch());
            }
        }
    }

    private boolean hasHealthyDisk(long id) {
        Peer peer = node.responsive(id);
        return peer != null && !peer.status().diskSlow() && !peer.status().empty();
    }

    void stepDownIfDue() {
        if (ended != null) {
            node.look(handOver == null ? ended : handOver.reason(), Status.NOBODY);
        } else if (handOver != null && isLevel(handOver.successor())) {
            node.look(handOver.reason(), handOver.successor());
        } else if (handOver != null
                && node.clock.hasPassed(node.settings.leaderTimeout().dividedBy(2), handOver.beganAt())) {
            node.look(handOver.reason(), Status.NOBODY);
        }
    }

    private boolean isLevel(long successor) {
        long last = node.history.last();
        return node.history.committed() == last
                && (successor == Status.NOBODY
                        || learners.isLeaderOr(successor, learner -> learner.acknowledged() == last));
    }
}
