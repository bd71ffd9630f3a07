package io.paddock.auth.digest;

import io.paddock.api.platform.SettingsCheck;
import org.osgi.service.component.annotations.Component;

/** Refuses digest settings that cannot be used. */
@Component(service = SettingsCheck.class)
public final class DigestCheck implements SettingsCheck<DigestConfig> {
    @Override
    public String pid() {
        return DigestConfig.PID;
    }

    @Override
    public Class<DigestConfig> type() {
        return DigestConfig.class;
    }

    @Override
    public void check(DigestConfig settings) {
        DigestSettings.of(settings);
    }
}
