package io.paddock.quorum.zab;

import java.util.Iterator;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A leader's learners, and the quorums that they make with it. */
final class Learners implements Iterable<Learner> {
    private final Node node;
    private final NavigableMap<Long, Learner> byId = new TreeMap<>();

    Learners(Node node) {
        this.node = node;
    }

    @Override
    public Iterator<Learner> iterator() {
        return byId.values().iterator();
    }

    @Nullable
    Learner get(long id) {
        return byId.get(id);
    }

    void add(Learner learner) {
        byId.put(learner.id, learner);
    }

    @Nullable
    Learner remove(long id) {
        return byId.remove(id);
    }

    /** Whether {@code id} is the leader, or a learner that passes {@code test}. */
    boolean isLeaderOr(long id, Predicate<Learner> test) {
        Learner learner = byId.get(id);
        return learner == null ? id == node.id : test.test(learner);
    }

    boolean isQuorumWithLeader(Predicate<Learner> test) {
        return node.isQuorum(id -> isLeaderOr(id, test));
    }

    /** The highest zxid that a quorum has on disk, given what the leader has. */
    long durableOnQuorum(long onLeader) {
        return highestOnQuorum(onLeader, Learner::acknowledged);
    }

    /** Tells each learner how far the others, and the leader with {@code onLeader}, lack only its disk for a quorum. */
    void giveCastingVotes(long onLeader) {
        for (Learner voter : this) {
            if (voter.isSynced() && voter.acknowledged() < voter.sent()) {
                voter.giveCastingVote(
                        highestOnQuorum(onLeader, each -> each.id == voter.id ? each.sent() : each.acknowledged()));
            }
        }
    }

    private long highestOnQuorum(long onLeader, ToLongFunction<Learner> onLearner) {
        long best = node.history.committed();
        if (onLeader > best && hasQuorum(onLeader, onLeader, onLearner)) {
            best = onLeader;
        }
        for (Learner learner : this) {
            long zxid = onLearner.applyAsLong(learner);
            if (zxid > best && hasQuorum(zxid, onLeader, onLearner)) {
                best = zxid;
            }
        }
        return best;
    }

    private boolean hasQuorum(long zxid, long onLeader, ToLongFunction<Learner> onLearner) {
        return node.isQuorum(id -> {
            Learner learner = byId.get(id);
            return learner == null ? id == node.id && onLeader >= zxid : onLearner.applyAsLong(learner) >= zxid;
        });
    }

    /** The voter best placed to take over, if there is one. */
    long bestSuccessor() {
        long best = Status.NOBODY;
        long furthest = 0;
        for (Learner learner : this) {
            if (canSucceed(learner.id) && learner.acknowledged() >= furthest) {
                best = learner.id;
                furthest = learner.acknowledged();
            }
        }
        return best;
    }

    boolean canSucceed(long id) {
        Learner learner = byId.get(id);
        Peer peer = node.responsive(id);
        return learner != null
                && learner.isSynced()
                && node.votes(id)
                && peer != null
                && !peer.status().diskSlow();
    }
}
