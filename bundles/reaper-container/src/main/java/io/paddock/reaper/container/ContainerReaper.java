package io.paddock.reaper.container;

import io.paddock.api.NodeKind;
import io.paddock.api.reaping.Candidate;
import io.paddock.api.reaping.Reaper;
import java.util.OptionalLong;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.Designate;

/** Says when an empty container goes. It gets a grace period, so that a busy lock does not lose its parent each turn. */
@Component(configurationPid = ContainerConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = ContainerConfig.class)
public final class ContainerReaper implements Reaper {
    /** {@code neverUsedMillis} is 0 to keep unused containers. */
    record Settings(int idleMillis, int maxPerMinute, long neverUsedMillis) {
        static Settings of(ContainerConfig config) {
            return new Settings(
                    config.znode_container_checkIntervalMs(),
                    config.znode_container_maxPerMinute(),
                    config.znode_container_maxNeverUsedIntervalMs());
        }
    }

    private volatile Settings settings;

    @Activate
    public ContainerReaper(ContainerConfig config) {
        this(Settings.of(config));
    }

    ContainerReaper(Settings settings) {
        this.settings = settings;
    }

    @Modified
    void modified(ContainerConfig config) {
        settings = Settings.of(config);
    }

    @Override
    public NodeKind kind() {
        return NodeKind.CONTAINER;
    }

    @Override
    public OptionalLong dueAtMillis(Candidate candidate) {
        Settings current = settings;
        if (candidate.everHadChildren()) {
            return OptionalLong.of(candidate.idleSinceMillis() + current.idleMillis());
        }
        long modified = candidate.stat().mtime();
        long due = modified + current.neverUsedMillis() + 1;
        boolean overflowed = due < modified;
        return current.neverUsedMillis() == 0 || overflowed ? OptionalLong.empty() : OptionalLong.of(due);
    }

    @Override
    public int maxPerMinute() {
        return settings.maxPerMinute();
    }
}
