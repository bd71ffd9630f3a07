package io.paddock.simulator;

import io.paddock.quorum.zab.Message;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.ensemble.Packet;
import io.paddock.simulator.world.World;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Strikes at random until it is stopped. Each run has its own few kinds of fault, so that rare pairs meet often. */
final class Storm {
    /** The messages at which a fault does most harm. */
    private static final List<Class<? extends Message>> TURNING_POINTS = List.of(
            Message.Join.class,
            Message.Admitted.class,
            Message.SnapshotPart.class,
            Message.NewLeader.class,
            Message.Synced.class,
            Message.Propose.class,
            Message.Ack.class,
            Message.Forward.class);

    private record Ambush(Class<? extends Message> at, Fault fault) {}

    private final Simulation simulation;
    private final World world;
    private final Faults faults;
    private final List<Fault> mix = new ArrayList<>();
    private final List<Ambush> ambushes = new ArrayList<>();
    private final long meanPause;
    private boolean stopped;

    Storm(Simulation simulation) {
        this.simulation = simulation;
        this.world = simulation.world;
        this.meanPause = world.spread(World.millis(60), World.millis(600));
        for (int kinds = world.random().nextInt(2, 12); kinds > 0; kinds--) {
            mix.add(world.pick(List.of(Fault.values())));
        }
        if (simulation.ensemble.setup().reconfigEnabled) {
            mix.addAll(Collections.nCopies(1 + mix.size() / 3, Fault.RECONFIG));
        }
        this.faults = new Faults(simulation, mix.contains(Fault.WIPE));
        world.trace(() -> "the faults are " + mix);
        simulation.ensemble.network().observe(this::arrived);
        next();
    }

    /** Ends every fault. */
    void stop() {
        stopped = true;
        ambushes.clear();
        faults.repairAll();
    }

    private void next() {
        world.after(world.random().nextLong(2 * meanPause), () -> {
            if (!stopped) {
                strike(world.pick(mix));
                next();
            }
        });
    }

    private void strike(Fault fault) {
        if (world.oneIn(3)) {
            ambushes.add(new Ambush(world.pick(TURNING_POINTS), fault));
        } else {
            Host any = simulation.anyHost();
            faults.inflict(fault, world.oneIn(2) ? simulation.ensemble.leader().orElse(any) : any);
        }
    }

    private void arrived(Packet packet) {
        for (Ambush ambush : ambushes) {
            if (packet.is(ambush.at())) {
                ambushes.remove(ambush);
                Host target = simulation.ensemble.host(world.oneIn(2) ? packet.from() : packet.to());
                world.after(world.spread(1_000, World.millis(5)), () -> {
                    if (!stopped) {
                        faults.inflict(ambush.fault(), target);
                    }
                });
                return;
            }
        }
    }
}
