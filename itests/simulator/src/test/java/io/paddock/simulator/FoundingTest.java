package io.paddock.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Zxid;
import io.paddock.quorum.zab.Message;
import io.paddock.simulator.ensemble.Ensemble;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.ensemble.Setup;
import io.paddock.simulator.world.Loop;
import io.paddock.simulator.world.World;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FoundingTest {
    @ParameterizedTest(name = "{0} voters")
    @ValueSource(ints = {1, 3})
    void votersFoundAgainIfOnlyAnObserverLoggedTheirFirstTry(int voters) {
        var setup = new Setup();
        setup.voters = voters;
        setup.observers = 1;
        var simulation = new Simulation(new World(1, null), setup);
        Ensemble ensemble = simulation.ensemble;
        Host observer = ensemble.host(voters + 1);
        List<Host> founders = ensemble.hosts().subList(0, voters);
        ensemble.network().block(packet -> packet.is(Message.Propose.class) && packet.to() != observer.id());
        ensemble.hosts().forEach(Host::start);
        simulation.await(
                "the founding entry",
                () -> founders.stream()
                        .anyMatch(host -> !host.machine().uncommitted().isEmpty()));
        founders.forEach(host -> host.process().diskThreads().forEach(Loop::hold));
        simulation.await("the observer to log it", () -> observer.drive().holds(Zxid.of(1, 1)));

        founders.forEach(Host::cutPower);
        founders.forEach(host -> ensemble.network().reset(host, observer));
        simulation.addClient(30_000, () -> observer);
        simulation.settle();

        assertThat(observer.drive().holds(Zxid.of(1, 1))).isFalse();
    }
}
