package io.paddock.simulator.world;

import org.jspecify.annotations.Nullable;

/** What the simulator holds the servers to. */
public enum Promise {
    /** A write is on the disks of a quorum before anyone commits it. */
    DURABILITY,
    /** Every server commits the same entries in the same order, and has the tree that they make. */
    ONE_HISTORY,
    /** Every reply is what the committed history says at the reply's zxid. */
    COMMITTED_REPLIES,
    /** A session's requests take effect at most once, and take effect and are answered in the order sent. */
    SESSION_ORDER,
    /** A write or a sync comes after all that was committed when it was sent; a read, after its server's answers. */
    LINEARIZABILITY,
    /** A watch fires for exactly the changes that it covers, before any reply that shows them. */
    WATCHES,
    NO_EARLY_EXPIRY,
    /** A client knows that it is disconnected before its session expires, so a lock never has two holders. */
    WARNED_BEFORE_EXPIRY,
    /** A running server drops a client only for cause, and a short election is none. */
    CONNECTIONS_KEPT,
    /** No server stops at a broken invariant or refuses its own disk. */
    NO_CRASH,
    /** Once faults stop, every member serves and every client is answered. */
    RECOVERY;

    public Violation broken(String how) {
        return new Violation(this, how, null);
    }

    public Violation broken(String how, @Nullable Throwable cause) {
        return cause instanceof Violation first ? first : new Violation(this, how, cause);
    }
}
