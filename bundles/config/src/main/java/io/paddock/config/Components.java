package io.paddock.config;

import io.paddock.api.platform.SettingsCheck;
import java.util.List;
import java.util.Map;

/** The running components, as the settings see them. */
interface Components {
    /** What the active bundles declare, oldest bundle first. */
    List<Declaration> declarations();

    List<SettingsCheck<?>> checks();

    /** Hands each PID its properties if they have changed, and returns when the components have taken them. */
    void deliver(Map<String, Map<String, Object>> configurations);
}
