package io.paddock.api.replication;

/** A member's part in its ensemble. In every role but {@link #LOOKING} it is in sync, and its writes reach a leader. */
public enum Role {
    LOOKING,
    FOLLOWER,
    OBSERVER,
    LEADER,
    /** The leader of an ensemble of one, with no peer sockets. */
    STANDALONE
}
