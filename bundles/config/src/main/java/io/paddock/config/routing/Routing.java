package io.paddock.config.routing;

import io.paddock.api.platform.InvalidSettingException;
import io.paddock.internal.platform.ChangeRefusedException;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/** Brings settings to the components that declare them. Nothing is delivered before the first {@link #route}. */
@ProviderType
public interface Routing {
    /** The framework property that holds the path of the settings file. */
    String SETTINGS_FILE = "paddock.settings";

    /**
     * Where this server writes.
     *
     * @throws ChangeRefusedException if the settings file cannot be read or has no {@code dataDir}
     */
    ServerFolder folder();

    /**
     * The text that {@code key} would have with these dropped-in files, unchecked; empty if it is not set. For a
     * family, whose name ends in a dot, it has a line for each member.
     */
    String peek(String key, List<Layer> dropIns);

    /** The problem with a value from {@link #peek}, with its source and text added. */
    ChangeRefusedException refusal(InvalidSettingException problem, List<Layer> dropIns);

    /**
     * Checks all settings against the bundles now active, delivers them, and waits until the components have them.
     *
     * @throws ChangeRefusedException if any cannot be used; then nothing is delivered
     */
    void route(List<Layer> features, List<Layer> dropIns);

    /** How often the settings file or the overrides have changed. */
    long edits();

    /** Runs a change of bundles with no edit of the settings in between. */
    void exclusively(Runnable change);
}
