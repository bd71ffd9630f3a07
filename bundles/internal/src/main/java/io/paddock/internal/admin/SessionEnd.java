package io.paddock.internal.admin;

/** Why a session ended. */
public enum SessionEnd {
    /** Its client closed it. */
    CLOSED,
    /** Its client was silent for the session's timeout. */
    EXPIRED,
    /** Its server fell silent, and its client did not move to another in time. */
    ABANDONED,
    /** An operator ended it. */
    KILLED
}
