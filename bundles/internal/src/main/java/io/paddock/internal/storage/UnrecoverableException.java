package io.paddock.internal.storage;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A member's history cannot be read back, and trying again will not help. */
public class UnrecoverableException extends IOException {
    private static final long serialVersionUID = 1L;

    private final String problem;

    public UnrecoverableException(String problem, String remedy, @Nullable Throwable cause) {
        super(problem + ". " + remedy, cause);
        this.problem = problem;
    }

    /** The message without the remedy. */
    public String problem() {
        return problem;
    }
}
