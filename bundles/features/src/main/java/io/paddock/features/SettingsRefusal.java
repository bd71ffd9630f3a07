package io.paddock.features;

import io.paddock.internal.platform.ChangeRefusedException;

/** A change failed for its settings alone, so it may work once they are edited. */
final class SettingsRefusal extends ChangeRefusedException {
    private static final long serialVersionUID = 1L;

    SettingsRefusal(ChangeRefusedException cause) {
        super(String.valueOf(cause.getMessage()), cause);
    }
}
