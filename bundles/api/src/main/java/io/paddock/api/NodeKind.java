package io.paddock.api;

/** What, other than a delete, ends a node's life. */
public enum NodeKind {
    /** Nothing. */
    PERSISTENT,
    /** The end of the session that created it. */
    EPHEMERAL,
    /** Losing its last child. */
    CONTAINER,
    /** Staying childless and unchanged for its time to live. */
    TTL
}
