package io.paddock.internal.platform;

import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** This server's settings. A change is checked whole, and has reached its components when the call returns. */
@ProviderType
public interface Settings {
    /** Every key that an installed bundle declares, in alphabetical order. */
    List<Setting> list();

    /** Every key that is set, and that has no effect since no installed bundle declares it, in alphabetical order. */
    List<String> undeclared();

    /** Throws {@link ChangeRefusedException}, with the nearest known key, if no bundle declares {@code key}. */
    Setting get(String key);

    /**
     * Overrides {@code key} on this server, across restarts too. The settings file is left as it is.
     *
     * @throws ChangeRefusedException if the key is unknown or the value cannot be used
     */
    Setting set(String key, String value);

    /**
     * Takes back a {@link #set}, so that the settings file or the default counts again.
     *
     * @throws ChangeRefusedException if the key is not overridden, or the value beneath cannot be used
     */
    void unset(String key);
}
