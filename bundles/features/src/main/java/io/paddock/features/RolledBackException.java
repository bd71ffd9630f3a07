package io.paddock.features;

import io.paddock.internal.platform.ChangeRefusedException;

/** A change that failed after bundles had started or stopped. Trying it again unasked would disturb the server again. */
final class RolledBackException extends ChangeRefusedException {
    private static final long serialVersionUID = 1L;

    RolledBackException(String reason, Throwable cause) {
        super(reason, cause);
    }
}
