package io.paddock.simulator;

import io.paddock.quorum.membership.Charter;
import io.paddock.simulator.client.Client;
import io.paddock.simulator.client.Request;
import io.paddock.simulator.disk.DiskStep;
import io.paddock.simulator.ensemble.Ensemble;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.ensemble.Packet;
import io.paddock.simulator.ensemble.ServerProcess;
import io.paddock.simulator.world.Loop;
import io.paddock.simulator.world.World;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Inflicts faults, each of which is repaired after a while. */
final class Faults {
    private static final int VOTERS_TO_SURVIVE_A_WIPE = 3;

    private final Simulation simulation;
    private final World world;
    private final Ensemble ensemble;
    private final boolean wipesDisks;
    private final Set<Runnable> repairs = new LinkedHashSet<>();

    Faults(Simulation simulation, boolean wipesDisks) {
        this.simulation = simulation;
        this.world = simulation.world;
        this.ensemble = simulation.ensemble;
        this.wipesDisks = wipesDisks && ensemble.setup().voters >= VOTERS_TO_SURVIVE_A_WIPE;
    }

    void inflict(Fault fault, Host target) {
        if (!target.isUp()) {
            target.start();
            return;
        }
        world.trace(() -> "FAULT " + fault + " at " + target);
        ServerProcess process = target.process();
        Host other = simulation.anyHost();
        Client client = world.pick(simulation.clients);
        switch (fault) {
            case KILL -> crash(target, target::kill);
            case POWER_CUT -> crash(target, target::cutPower);
            case BLACKOUT ->
                crash(
                        target,
                        () -> ensemble.hosts().forEach(host -> {
                            host.cutPower();
                            restartLater(host);
                        }));
            case STOP -> {
                target.stop();
                restartLater(target);
            }
            case WIPE -> wipe(target);
            case DISK_ERROR -> {
                target.failAt(someStep());
                restartLater(target);
            }
            case SLOW_DISK -> {
                target.slowDisk(world.spread(3, 50));
                repairLater(() -> target.slowDisk(1));
            }
            case STALLED_DISK -> pause(process.diskThreads());
            case PROCESS_PAUSE -> pause(process.threads());
            case THREAD_PAUSE -> pause(List.of(world.pick(process.threads())));
            case CLOCK_STEP -> target.stepClock(world.spread(100, 100_000_000) * (world.oneIn(2) ? 1 : -1));
            case BROKEN_LINK -> ensemble.network().reset(target, other);
            case ONE_WAY_PARTITION -> repairLater(ensemble.network().block(oneWay(target.id(), other.id())));
            case ISOLATION -> repairLater(ensemble.network().isolate(target));
            case SPLIT -> split();
            case REPLICA_SWAP -> process.swapReplica(world.spread(1_000, World.millis(300)));
            case HAND_OVER -> process.transferLeadership(other.id());
            case RECONFIG -> reconfigure(client);
            case CLIENT_MOVE -> client.disconnect();
            case CLIENT_CUT_OFF -> client.sever();
            case CLIENT_EXIT -> exit(client);
        }
    }

    void repairAll() {
        List.copyOf(repairs).forEach(Runnable::run);
        repairs.clear();
    }

    /** Mostly in the middle of disk work, where a crash has something to tear. */
    private void crash(Host target, Runnable death) {
        Runnable deathAndRestart = () -> {
            death.run();
            restartLater(target);
        };
        if (world.oneIn(3)) {
            deathAndRestart.run();
        } else {
            target.dieAt(someStep(), deathAndRestart);
        }
    }

    private Predicate<DiskStep> someStep() {
        DiskStep chosen = world.pick(List.of(DiskStep.values()));
        return world.oneIn(2)
                ? step -> world.oneIn(4)
                : step -> step == chosen || (step == DiskStep.BEFORE_SYNC && world.oneIn(8));
    }

    /** The design survives the loss of a disk as long as the other servers, by themselves, are a quorum with data. */
    private void wipe(Host target) {
        Charter charter = ensemble.ledger().charter();
        if (wipesDisks && charter != null && ensemble.hosts().stream().allMatch(Host::hasServed)) {
            target.wipe();
            target.edit(Ensemble.including(charter.published().withVersion(0), target.id()));
            restartLater(target);
        }
    }

    private void pause(List<Loop> threads) {
        threads.forEach(Loop::hold);
        repairLater(() -> threads.forEach(Loop::release));
    }

    private Predicate<Packet> oneWay(long target, long other) {
        return switch (world.random().nextInt(4)) {
            case 0 -> packet -> packet.from() == target;
            case 1 -> packet -> packet.to() == target;
            case 2 -> packet -> packet.from() == target && packet.to() == other;
            default -> packet -> packet.from() == other && packet.to() == target;
        };
    }

    private void split() {
        long sides = world.random().nextLong();
        repairLater(ensemble.network().block(packet -> (((sides >> packet.from()) ^ (sides >> packet.to())) & 1) != 0));
    }

    private void reconfigure(Client client) {
        List<String> lines = new ArrayList<>();
        int voters = 0;
        for (Host host : ensemble.hosts()) {
            if (!world.oneIn(4)) {
                boolean observer = world.oneIn(6);
                lines.add(Ensemble.line(host.id(), observer));
                voters += observer ? 0 : 1;
            }
        }
        if (client.isConnected() && voters >= (wipesDisks ? VOTERS_TO_SURVIVE_A_WIPE : 1)) {
            client.send(new Request.Reconfig(lines));
        }
    }

    private void exit(Client client) {
        if (client.isConnected() && world.oneIn(2)) {
            client.send(new Request.CloseSession());
        } else {
            client.crash();
        }
    }

    private void restartLater(Host host) {
        repairLater(() -> {
            if (!host.isUp() && world.oneIn(8)) {
                crash(host, host::cutPower);
            }
            host.start();
        });
    }

    private void repairLater(Runnable repair) {
        repairs.add(repair);
        world.after(world.spread(World.millis(world.oneIn(2) ? 5 : 300), World.millis(3_500)), () -> {
            if (repairs.remove(repair)) {
                repair.run();
            }
        });
    }
}
