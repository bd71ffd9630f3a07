package io.paddock.quorum;

import io.paddock.api.platform.SettingsCheck;
import org.osgi.service.component.annotations.Component;

/** Checks the membership lines, and {@code myid} against them. */
@Component(service = SettingsCheck.class)
public final class QuorumSettingsCheck implements SettingsCheck<QuorumConfig> {
    @Override
    public String pid() {
        return QuorumConfig.PID;
    }

    @Override
    public Class<QuorumConfig> type() {
        return QuorumConfig.class;
    }

    @Override
    public void check(QuorumConfig config) {
        SettingsReader.read(config);
    }
}
