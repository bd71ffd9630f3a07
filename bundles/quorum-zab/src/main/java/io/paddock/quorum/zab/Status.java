package io.paddock.quorum.zab;

import io.paddock.api.replication.Role;

/**
 * Where a member stands. Elections are decided from these alone.
 *
 * @param leader whom it follows; while it is looking, whom it has handed over to; otherwise {@link #NOBODY}
 * @param founded whether its history holds a membership
 * @param empty whether it may have lost what it once promised or acknowledged, and so has no vote
 * @param eligible whether it would stand for election
 * @param diskSlow whether a write has been waiting for its disk for half of {@code leaderTimeout}
 */
public record Status(
        Activity activity,
        Role role,
        long leader,
        String ensembleId,
        long acceptedEpoch,
        long currentEpoch,
        long lastZxid,
        long committedZxid,
        boolean founded,
        boolean empty,
        boolean eligible,
        boolean diskSlow) {
    public static final long NOBODY = -1;

    /** What a member is doing. Unless it is looking, it does so in its accepted epoch. */
    public enum Activity {
        LOOKING,
        FOLLOWING,
        /** Leading, but no quorum shares its history yet. */
        STANDING,
        LEADING
    }

    /** The voting rule: whether this member may promise an epoch to {@code candidate}. */
    boolean wouldBack(Status candidate) {
        return mayJoin(candidate)
                && !(ensembleId.equals(candidate.ensembleId) && isAheadOf(candidate))
                && (candidate.founded ? !empty : !founded);
    }

    /** A member belongs to an ensemble from its first entry on. */
    boolean mayJoin(Status other) {
        return lastZxid == 0 || ensembleId.equals(other.ensembleId);
    }

    boolean isForeignTo(Status other) {
        return !mayJoin(other) && !other.mayJoin(this);
    }

    boolean leads(long epoch) {
        return (activity == Activity.STANDING || activity == Activity.LEADING) && acceptedEpoch == epoch;
    }

    boolean follows(long leaderId, long epoch) {
        return activity == Activity.FOLLOWING && leader == leaderId && acceptedEpoch == epoch;
    }

    private boolean isAheadOf(Status other) {
        return currentEpoch == other.currentEpoch ? lastZxid > other.lastZxid : currentEpoch > other.currentEpoch;
    }
}
