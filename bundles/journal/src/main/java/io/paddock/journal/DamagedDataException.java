package io.paddock.journal;

import io.paddock.internal.storage.UnrecoverableException;

/** Data that cannot be recovered. The message ends with what an operator can do about it. */
public final class DamagedDataException extends UnrecoverableException {
    private static final long serialVersionUID = 1L;

    private static final String REMEDY = "Put the missing or damaged files back from a copy. Or move the manifest and"
            + " the log-* and snapshots-* folders away, and restore a backup with 'paddock restore'.";

    public DamagedDataException(String problem) {
        super(problem, REMEDY, null);
    }

    public DamagedDataException(String problem, Throwable cause) {
        super(problem + ": " + Failures.describe(cause), REMEDY, cause);
    }
}
