package io.paddock.server;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.StateMachine;
import io.paddock.internal.offline.StateMachines;
import io.paddock.server.context.Clock;
import java.security.SecureRandom;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;

/** Makes the state machines of servers that never serve. It is made only when something asks for it. */
@Component(configurationPid = ServerConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class DetachedMachines implements StateMachines {
    private final Halt halt;
    private volatile ServerConfig config;

    @Activate
    public DetachedMachines(ServerConfig config, @Reference Halt halt) {
        this.config = config;
        this.halt = halt;
    }

    @Modified
    void modified(ServerConfig changed) {
        config = changed;
    }

    @Override
    public StateMachine create() {
        return new Server(ServerConfigCheck.settingsOf(config), Clock.SYSTEM, new SecureRandom(), Runnable::run, halt)
                .stateMachine();
    }
}
