package io.paddock.journal;

import java.io.IOException;

/** Data that cannot be recovered. The message ends with what an operator can do about it. */
public final class DamagedDataException extends IOException {
    private static final long serialVersionUID = 1L;
    private static final String REMEDY = ". Put the missing or damaged files back from a copy. Or, if the other members"
            + " of this server's ensemble are healthy, move the manifest and the log-* and snapshots-* folders aside and"
            + " start again: it will fetch their data.";

    DamagedDataException(String problem) {
        super(problem + REMEDY);
    }

    public DamagedDataException(String problem, Throwable cause) {
        super(problem + ": " + Failures.describe(cause) + REMEDY, cause);
    }
}
