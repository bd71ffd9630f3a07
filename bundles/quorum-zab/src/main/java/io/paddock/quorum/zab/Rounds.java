package io.paddock.quorum.zab;

import io.paddock.quorum.zab.Message.Heartbeat;
import java.util.ArrayDeque;

/** A leader's heartbeats. A round that a quorum answers proves that no later leader had been elected when it began. */
final class Rounds {
    private record Round(long number, long beganNanos) {}

    private final Node node;
    private final Learners learners;
    private final ArrayDeque<Round> open = new ArrayDeque<>();
    private long latest;
    private Round confirmed = new Round(0, 0);
    private long quorumHeardAt;

    Rounds(Node node, Learners learners) {
        this.node = node;
        this.learners = learners;
    }

    long latest() {
        return latest;
    }

    long confirmed() {
        return confirmed.number();
    }

    long confirmedBeganNanos() {
        return confirmed.beganNanos();
    }

    void begin() {
        open.add(new Round(++latest, node.clock.nanos()));
        for (Learner learner : learners) {
            learner.send(new Heartbeat(latest));
        }
    }

    /** Returns whether a quorum has answered a further round. */
    boolean confirm() {
        long before = confirmed();
        while (!open.isEmpty() && isAnswered(open.element().number())) {
            confirmed = open.remove();
            quorumHeard();
        }
        return confirmed() > before;
    }

    private boolean isAnswered(long round) {
        return learners.isQuorumWithLeader(learner -> learner.hasAnswered(round));
    }

    /** On a slow link heartbeats queue behind entries, and commits are the only sign of life. They renew no lease. */
    void quorumHeard() {
        quorumHeardAt = node.clock.awake();
    }

    boolean isOverdue() {
        return node.clock.hasPassed(node.settings.leaderTimeout(), quorumHeardAt);
    }
}
