package io.paddock.quorum.zab;

import io.paddock.api.replication.Entry;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Membership;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What members say to each other. A learner is a follower or an observer. */
public sealed interface Message {
    /**
     * To every peer, on each tick and each change of activity.
     *
     * @param hearsYou whether the sender has heard from the receiver within {@code leaderTimeout}
     * @param countsYou whether the receiver is a voter, as far as the sender knows
     */
    record Report(Status status, boolean hearsYou, boolean countsYou) implements Message {}

    /**
     * To every peer, on a new link and when it changes.
     *
     * @param file the membership in the sender's settings
     * @param charter the newest in its log
     */
    record Profile(Membership file, @Nullable Charter charter, Map<String, String> facts) implements Message {}

    /** To the leader: hand over to {@code successor}. */
    record Transfer(long successor) implements Message {}

    /**
     * From a learner that has {@code epoch} on its disk.
     *
     * @param attempt tells the answer from what is left of the last attempt on this link
     * @param promised whether it accepted the epoch for this leader, rather than earlier
     * @param untrusted whether its history may differ from the leader's at the same zxid
     * @param epochEnds the last zxid of each epoch from its commit point on, oldest first
     */
    record Join(
            long epoch,
            long attempt,
            boolean promised,
            boolean empty,
            boolean untrusted,
            long committed,
            List<Long> epochEnds)
            implements Message {}

    /** The answer to {@link Join}: both histories are the same up to {@code from}, unless a snapshot follows. */
    record Admitted(long attempt, long from) implements Message {}

    /** Some of a snapshot's items: a key and a value, repeated. */
    record SnapshotPart(byte[] items, boolean last) implements Message {}

    record SnapshotPartTaken() implements Message {}

    /** The next entry of the leader's history, and the commit point as far as that entry. */
    record Propose(Entry entry, long committed) implements Message {}

    /** The learner has the leader's history up to {@code zxid} on its disk. */
    record Ack(long zxid) implements Message {}

    record Commit(long zxid) implements Message {}

    /** Only the learner's own disk is lacking for a quorum: what it has there, up to {@code zxid}, is committed. */
    record CastingVote(long zxid) implements Message {}

    /** The learner has been sent all that the leader had when it joined. */
    record NewLeader() implements Message {}

    /** The learner has that history on its disk, and after it the epoch. */
    record Synced(long sentNanos) implements Message {}

    record Heartbeat(long round) implements Message {}

    /** The answer to {@link Heartbeat}, and a request for a lease from {@code sentNanos} on the learner's clock. */
    record Alive(long round, long sentNanos) implements Message {}

    /** A quorum answered a round that began after the learner's message of {@code sentNanos} arrived. */
    record Lease(long sentNanos) implements Message {}

    record Forward(List<byte[]> requests) implements Message {}

    /** The leader has decided on this many more forwarded bytes. */
    record Credit(long bytes) implements Message {}
}
