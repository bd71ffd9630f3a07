package io.paddock.api.replication;

import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The server, as the quorum and the journal see it: a committed state, and a chain of uncommitted entries on top of it
 * that mirrors the end of the log. It does no I/O and never blocks. One thread at a time calls it (recovery, then the
 * replica's), except where a method says otherwise.
 */
@ProviderType
public interface StateMachine {
    /** About the longest that a replica leaves between calls to {@link #tick}. */
    long TICK_MILLIS = 200;

    /** The committed state. Any thread may call this. */
    Snapshot snapshot();

    /** The entries after {@link #snapshot}, oldest first. */
    List<Entry> uncommitted();

    /** Any thread may call this, and use the builder. */
    Snapshot.Builder snapshotBuilder();

    /** Replaces everything, uncommitted entries too, and closes the clients' connections. */
    void restore(Snapshot snapshot);

    /**
     * On the leader, turns submitted requests into the next entry and adds it to the uncommitted chain. Requests that
     * would need a zxid above {@code maxZxid} are dropped, to be sent again in the next epoch.
     *
     * @param requests arrays given to {@link Replica#submit}, each server's in its order
     * @return null if there is nothing to propose, as when every request is a repeat
     */
    @Nullable
    Entry decide(List<byte[]> requests, long firstZxid, long maxZxid, Leadership leadership);

    /** On the leader, makes the next entry from a change that no client asked for, and adds it to the chain. */
    Entry announce(MembershipChange change, long zxid);

    /** Adds an entry that this state machine did not make to the uncommitted chain. */
    void accept(Entry entry);

    /** Commits the entries up to {@code zxid}; nothing, if they are committed already. */
    void commit(long zxid);

    /** Drops the uncommitted entries after {@code zxid}. */
    void truncateAfter(long zxid);

    /** Says who this member is: before any other call from a replica, and again if its client address changes. */
    void assigned(long serverId, @Nullable InetSocketAddress clientAddress);

    /**
     * Reports a new role. Submitted requests may be lost only when {@link Role#LOOKING} is reported, or while it holds;
     * each report of another role makes the server send its unanswered ones again.
     */
    void roleChanged(Role role);

    /**
     * Renews the lease on which clients are served: a heartbeat that this member sent at {@code sentNanos}, by
     * {@link System#nanoTime}, was answered by a leader after a later quorum round. On a leader, it is the start of a
     * round that a quorum answered.
     */
    void inTouch(long sentNanos);

    /** On the leader, whether an uncommitted entry moves or ends a session, which its server must learn before a lease. */
    boolean isTakingSessionAway();

    /** The shortest lease that a session can have. Heartbeats must be several times as frequent. */
    long shortestLeaseNanos();

    /** Lets timers run. It may call {@link Replica#submit}. */
    void tick(@Nullable Leadership leadership);
}
