package io.paddock.features;

import io.paddock.api.Printable;
import io.paddock.internal.platform.ChangeRefusedException;
import org.osgi.framework.Bundle;

/** A bundle or one of its components did not start. */
final class StartFailure extends ChangeRefusedException {
    private static final long serialVersionUID = 1L;

    StartFailure(Bundle bundle, String cause) {
        super(Printable.of(bundle.getSymbolicName() + " failed to start: " + cause));
    }

    static String rootCause(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null ? failure.toString() : rootCause(cause);
    }
}
