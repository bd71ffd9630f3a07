package io.paddock.quorum.zab;

/**
 * The bounds of the protocol's queues, in bytes. Each may be passed by one item. A simulator shrinks them to reach the
 * rare paths.
 *
 * @param batch the requests in one entry, and the entries in one read of the log
 * @param window what is uncommitted, what is not yet on the leader's disk, and what a follower has not acknowledged
 * @param credit the requests that a follower may have waiting at the leader
 * @param recent the committed entries that every member keeps in memory
 * @param backlog the entries that a leader keeps in memory for a slow follower, before it drops that follower
 * @param snapshotPart one message of a snapshot
 * @param firstCounter the counter of each epoch's first zxid
 */
public record Limits(int batch, int window, int credit, int recent, int backlog, int snapshotPart, long firstCounter) {
    public static final Limits DEFAULT = new Limits(1 << 20, 8 << 20, 4 << 20, 1 << 20, 32 << 20, 256 << 10, 1);
}
