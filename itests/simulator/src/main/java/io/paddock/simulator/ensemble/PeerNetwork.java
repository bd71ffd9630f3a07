package io.paddock.simulator.ensemble;

import io.paddock.quorum.zab.Message;
import io.paddock.quorum.zab.MessageCodec;
import io.paddock.simulator.world.Pipe;
import io.paddock.simulator.world.World;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Keeps the servers linked that name each other, as far as the obstacles between them allow. */
public final class PeerNetwork {
    private static final long LONGEST_REDIAL_PAUSE = World.millis(60);

    private final Ensemble ensemble;
    private final World world;
    private final WireWriter scratch = new WireWriter();
    private final Map<Long, PeerLink> newestByPair = new HashMap<>();
    private final List<PeerLink> links = new ArrayList<>();
    private final List<Predicate<Packet>> obstacles = new ArrayList<>();
    private Consumer<Packet> observer = packet -> {};

    PeerNetwork(Ensemble ensemble) {
        this.ensemble = ensemble;
        this.world = ensemble.world();
        world.after(0, this::redial);
    }

    /**
     * Holds up each packet that matches, and so all that follow it on its connection.
     *
     * @return what removes the obstacle. The packets then arrive late, unless their connection has closed
     */
    public Runnable block(Predicate<Packet> obstacle) {
        obstacles.add(obstacle);
        return () -> {
            obstacles.remove(obstacle);
            links.forEach(PeerLink::retry);
        };
    }

    public Runnable isolate(Host host) {
        return block(packet -> packet.from() == host.id() || packet.to() == host.id());
    }

    public void unblockAll() {
        obstacles.clear();
        links.forEach(PeerLink::retry);
    }

    /** Breaks the connection between two servers, if there is one. */
    public void reset(Host one, Host other) {
        PeerLink link = newestByPair.get(pair(one.id(), other.id()));
        if (link != null) {
            link.reset();
        }
    }

    /** Shows {@code next} each packet that has reached its machine, before the server reads it. */
    public void observe(Consumer<Packet> next) {
        observer = next;
    }

    Pipe<Packet> newPipe(Consumer<Packet> farEnd) {
        return new Pipe<>(world, () -> ensemble.setup().peerLatency, this::mayPass, packet -> {
            world.trace(packet::toString);
            farEnd.accept(packet);
            observer.accept(packet);
        });
    }

    Message throughCodec(Message message) {
        if (!ensemble.setup().encodesMessages) {
            return message;
        }
        MessageCodec.write(scratch.clear(), message);
        return MessageCodec.read(new WireReader(scratch.array(), 0, scratch.size()));
    }

    boolean losesLastWords() {
        return world.oneIn(3);
    }

    private boolean mayPass(Packet packet) {
        for (Predicate<Packet> obstacle : obstacles) {
            if (obstacle.test(packet)) {
                return false;
            }
        }
        return true;
    }

    private void redial() {
        links.removeIf(PeerLink::isOver);
        List<SimulatedReplica> running = new ArrayList<>();
        for (Host host : ensemble.hosts()) {
            SimulatedReplica replica = host.isUp() ? host.process().replica() : null;
            if (replica != null) {
                running.forEach(earlier -> dial(earlier, replica));
                running.add(replica);
            }
        }
        world.after(world.random().nextLong(LONGEST_REDIAL_PAUSE), this::redial);
    }

    private void dial(SimulatedReplica one, SimulatedReplica other) {
        PeerLink old = newestByPair.get(pair(one.id, other.id));
        if ((old != null && !old.isBroken())
                || !mayPass(new Packet(one.id, other.id, null))
                || !mayPass(new Packet(other.id, one.id, null))) {
            return;
        }
        if (one.names(other.id) && other.names(one.id)) {
            if (old != null) {
                old.supersede();
            }
            var link = new PeerLink(this, one, other);
            newestByPair.put(pair(one.id, other.id), link);
            links.add(link);
        } else if (one.names(other.id)) {
            other.knocked(one);
        } else if (other.names(one.id)) {
            one.knocked(other);
        }
    }

    private static long pair(long one, long other) {
        return Math.min(one, other) << Byte.SIZE | Math.max(one, other);
    }
}
