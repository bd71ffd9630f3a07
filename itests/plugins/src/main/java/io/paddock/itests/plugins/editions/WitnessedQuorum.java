package io.paddock.itests.plugins.editions;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Replica;
import io.paddock.api.replication.Replication;
import io.paddock.api.replication.StateMachine;
import io.paddock.quorum.QuorumConfig;
import io.paddock.quorum.ZabReplication;
import java.io.IOException;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;

/** ZAB. It shows when it has been given a request. */
@Component(configurationPid = QuorumConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = QuorumConfig.class)
public final class WitnessedQuorum implements Replication {
    private final Replication zab;

    @Activate
    public WitnessedQuorum(@Reference Halt halt, QuorumConfig config) {
        zab = new ZabReplication(halt, config);
    }

    @Override
    public Replica start(StateMachine machine, Journal journal) throws IOException {
        return Edition.witnessing(Replica.class, zab.start(machine, journal), "submit");
    }
}
