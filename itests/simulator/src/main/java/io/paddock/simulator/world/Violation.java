package io.paddock.simulator.world;

import org.jspecify.annotations.Nullable;

/** A broken promise. It ends the run. */
public final class Violation extends AssertionError {
    private static final long serialVersionUID = 1L;

    Violation(Promise promise, String how, @Nullable Throwable cause) {
        super(promise + ": " + how + (cause == null ? "" : " (" + cause + ")"), cause);
    }
}
