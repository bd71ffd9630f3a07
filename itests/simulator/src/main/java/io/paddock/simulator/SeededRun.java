package io.paddock.simulator;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.paddock.api.Zxid;
import io.paddock.quorum.zab.Limits;
import io.paddock.simulator.client.Workload;
import io.paddock.simulator.ensemble.Ensemble;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.ensemble.Setup;
import io.paddock.simulator.world.Loop;
import io.paddock.simulator.world.World;
import java.util.List;
import java.util.function.IntSupplier;

/** The run that a seed stands for: its ensemble, its load and its mix of faults. */
final class SeededRun {
    /** Long enough that a third of it outlasts a hung leader's replacement. */
    private static final int CALM_SESSION_MILLIS = 4_000;

    private final World world;

    SeededRun(World world) {
        this.world = world;
    }

    void run() {
        if (world.oneIn(12)) {
            runFailovers();
        } else {
            runStorm();
        }
    }

    /** Any faults, overlapping at will. */
    private void runStorm() {
        var simulation = new Simulation(world, stormSetup());
        Workload workload = addClients(simulation, () -> world.pick(List.of(1_000, 1_000, 1_500, 2_400)));
        for (Host host : simulation.ensemble.hosts()) {
            world.after(world.spread(1, World.millis(100)), host::start);
        }
        if (!world.oneIn(5)) {
            world.runFor(World.millis(250));
        }
        var storm = new Storm(simulation);
        world.runFor(World.millis(world.oneIn(50) ? 20_000 : world.random().nextInt(1_500, 4_000)));
        storm.stop();
        workload.stop();
        simulation.settle();
        if (world.oneIn(10)) {
            simulation.ensemble.hosts().forEach(Host::cutPower);
            simulation.settle();
        }
        if (world.oneIn(10)) {
            simulation.abandonSessions();
        }
    }

    /** One change of leader at a time in a healthy ensemble, which no client of a surviving server may notice. */
    private void runFailovers() {
        var setup = new Setup();
        setup.encodesMessages = world.oneIn(10);
        setup.voters = world.pick(List.of(3, 3, 5));
        setup.observers = world.random().nextInt(2);
        setup.linearizableReads = world.oneIn(4);
        if (world.oneIn(3)) {
            setup.beginEpochsAt(nearTheEnd());
        }
        var simulation = new Simulation(world, setup);
        simulation.auditor.expectShortElections();
        Ensemble ensemble = simulation.ensemble;
        Workload workload = addClients(simulation, () -> CALM_SESSION_MILLIS);
        for (int round = 0; round < 4; round++) {
            ensemble.hosts().forEach(Host::start);
            world.runFor(world.random().nextLong(World.millis(300)));
            simulation.poll(
                    "every server to serve",
                    () -> ensemble.leader().isPresent()
                            && ensemble.hosts().stream().allMatch(Host::serves));
            replace(ensemble.leader().orElseThrow(), simulation);
        }
        workload.stop();
        simulation.settle();
    }

    private void replace(Host leader, Simulation simulation) {
        long epoch = leader.epoch();
        List<Loop> threads = leader.process().threads();
        Runnable repair = () -> {};
        switch (world.random().nextInt(6)) {
            case 0 -> leader.kill();
            case 1 -> leader.cutPower();
            case 2 -> {
                leader.stop();
                simulation.poll("the leader to stop", () -> !leader.isUp());
            }
            case 3 -> leader.process().swapReplica(World.millis(50));
            case 4 -> {
                threads.forEach(Loop::hold);
                repair = () -> threads.forEach(Loop::release);
            }
            default -> {
                leader.process().transferLeadership(leader.id() % simulation.ensemble.setup().voters + 1);
                world.runFor(World.millis(100));
                return;
            }
        }
        simulation.poll(
                "a new leader",
                () -> simulation
                        .ensemble
                        .leader()
                        .filter(next -> next.epoch() > epoch)
                        .isPresent());
        repair.run();
    }

    private Workload addClients(Simulation simulation, IntSupplier timeoutMillis) {
        var workload = new Workload(simulation.auditor, world.spread(World.millis(25), World.millis(250)));
        for (int left = world.random().nextInt(2, 5); left > 0; left--) {
            workload.employ(simulation.addClient(timeoutMillis.getAsInt(), simulation::anyHost));
        }
        return workload;
    }

    private Setup stormSetup() {
        var setup = new Setup();
        setup.encodesMessages = world.oneIn(10);
        setup.voters = world.pick(List.of(1, 2, 3, 3, 3, 3, 3, 3, 5, 5));
        setup.observers = world.oneIn(4) ? 1 : 0;
        setup.reconfigEnabled = world.oneIn(3);
        setup.strangers =
                setup.reconfigEnabled && setup.voters < 5 ? world.random().nextInt(3 - setup.observers) : 0;
        setup.standaloneEnabled = !setup.reconfigEnabled && !world.oneIn(4);
        setup.lanes = world.random().nextInt(1, 4);
        setup.linearizableReads = world.oneIn(5);
        setup.syncLimitMillis = world.pick(List.of(1_000, 2_500, 5_000));
        setup.socketBytes = world.oneIn(4) ? 100 : setup.socketBytes;
        setup.threadLatency = world.spread(MICROSECONDS.toNanos(10), World.millis(1));
        setup.diskLatency = world.spread(MICROSECONDS.toNanos(100), World.millis(15));
        setup.peerLatency = world.spread(MICROSECONDS.toNanos(100), World.millis(10));
        if (!world.oneIn(4)) {
            setup.checkpointBytes = bytes(400, 8_000);
            int window = bytes(200, 4_000);
            setup.limits = new Limits(
                    bytes(50, 2_000),
                    window,
                    bytes(100, 4_000),
                    bytes(1, 2_000),
                    window + bytes(2_000, 20_000),
                    bytes(100, 2_000),
                    1);
        }
        if (world.oneIn(8)) {
            setup.beginEpochsAt(nearTheEnd());
        }
        return setup;
    }

    private int bytes(int least, int most) {
        return (int) world.spread(least, most);
    }

    private long nearTheEnd() {
        return Zxid.LAST_COUNTER - world.spread(10, 100);
    }
}
