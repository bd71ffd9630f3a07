package io.paddock.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.ErrorCode;
import io.paddock.api.replication.Entry;
import io.paddock.protocol.NodePath;
import io.paddock.quorum.zab.Limits;
import io.paddock.simulator.client.Answer;
import io.paddock.simulator.client.Call;
import io.paddock.simulator.client.Client;
import io.paddock.simulator.client.Operation;
import io.paddock.simulator.client.Request;
import io.paddock.simulator.ensemble.Ensemble;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.ensemble.Packet;
import io.paddock.simulator.ensemble.PeerNetwork;
import io.paddock.simulator.ensemble.Setup;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.World;
import io.paddock.tree.TreeSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * A running ensemble for a scripted scenario. Every check of a seeded run applies throughout, and closing the stage
 * checks the ending that all scenarios share.
 */
final class Stage implements AutoCloseable {
    /** So long that no scenario loses a session or a lease by chance. */
    private static final int SESSION_MILLIS = 30_000;

    final Simulation simulation;
    final World world;
    final Ensemble ensemble;
    final PeerNetwork network;

    /** Who led and who followed when the scenario began. */
    final Host leader;

    final List<Host> followers;

    private final Client writer;
    private final List<String> acknowledged = new ArrayList<>();
    private Host writerServer;

    Stage(long seed) {
        this(seed, setup -> {});
    }

    Stage(long seed, Consumer<Setup> changes) {
        var setup = new Setup();
        changes.accept(setup);
        world = new World(seed, null);
        simulation = new Simulation(world, setup);
        ensemble = simulation.ensemble;
        network = ensemble.network();
        ensemble.members().forEach(Host::start);
        await("the founding", ensemble::isLevel);
        leader = awaitLeader();
        followers =
                ensemble.members().stream().filter(host -> !host.equals(leader)).toList();
        writerServer = leader;
        writer = simulation.addClient(SESSION_MILLIS, () -> writerServer);
        write("/first");
        await("the first write to spread", ensemble::isLevel);
        pass(10);
    }

    /** So little memory and log that a server that misses a few dozen writes needs a snapshot, of many parts. */
    static void forgetful(Setup setup) {
        setup.limits = new Limits(1 << 10, 8 << 10, 4 << 10, 1, 64 << 10, 64, 1);
        setup.checkpointBytes = 500;
    }

    void await(String what, BooleanSupplier condition) {
        simulation.await(what, condition);
    }

    void pass(long millis) {
        world.runFor(World.millis(millis));
    }

    Host awaitLeader() {
        await("a leader", () -> ensemble.leader().isPresent());
        return ensemble.leader().orElseThrow();
    }

    Host awaitLeaderOtherThan(Host old) {
        await(
                "a new leader",
                () -> ensemble.leader().filter(host -> !host.equals(old)).isPresent());
        return awaitLeader();
    }

    void makeLeader(Host successor) {
        awaitLeader().process().transferLeadership(successor.id());
        await(successor + " to lead", successor::leads);
    }

    /** Starts a server, and waits until it has caught up. */
    void bringBack(Host host) {
        host.start();
        await(host + " to catch up", host::isLevel);
    }

    /** Runs until a packet that passes {@code test} has reached its machine, which has not read it yet. */
    void awaitPacket(Predicate<Packet> test) {
        var seen = new AtomicBoolean();
        network.observe(packet -> seen.compareAndSet(false, test.test(packet)));
        await("a packet", seen::get);
    }

    Client connect(Host host) {
        Client client = simulation.addClient(SESSION_MILLIS, () -> host);
        await("a session", () -> client.isConnected() && client.unanswered() == 0);
        return client;
    }

    Operation.Create node(String path, boolean ephemeral) {
        return new Operation.Create(path, simulation.auditor.newData(0), ephemeral, false, Operation.Create.OPEN);
    }

    Request create(String path) {
        return new Request.Write(node(path, false));
    }

    Request createEphemeral(String path) {
        return new Request.Write(node(path, true));
    }

    Answer answer(Call call) {
        await("an answer to " + call, call::isAnswered);
        assertThat(call.answer().code()).isEqualTo(ErrorCode.OK);
        return call.answer();
    }

    /** Creates a node through the present leader. It must be on every server in the end. */
    void write(String path) {
        Host through = awaitLeader();
        if (!through.equals(writerServer)) {
            writerServer = through;
            writer.disconnect();
        }
        // The writer may not have noticed yet that its server has died.
        pass(20);
        await("the writer to connect", writer::isConnected);
        answer(writer.send(create(path)));
        acknowledged.add(path);
    }

    void writeMany(int count) {
        for (int i = 0; i < count; i++) {
            write("/node" + acknowledged.size());
        }
    }

    /** Kills the first follower, and writes so much that a {@link #forgetful} leader must send it a snapshot. */
    Host leaveFarBehind() {
        Host follower = followers.get(0);
        follower.kill();
        writeMany(40);
        return follower;
    }

    /** Has {@code path} logged by the leader alone, and returns what lets its proposals through again. */
    Runnable logOnlyOnLeader(String path) {
        Client client = connect(leader);
        await("all to be level", ensemble::isLevel);
        Runnable reconnect = network.block(packet -> packet.from() == leader.id());
        client.send(create(path));
        awaitProposal();
        return reconnect;
    }

    void awaitProposal() {
        await("the proposal", () -> !leader.machine().uncommitted().isEmpty());
    }

    void awaitDurable(Host host) {
        long last = lastZxid(host);
        await(host + " to sync its log", () -> host.drive().holds(last));
    }

    static long lastZxid(Host host) {
        return host.machine().uncommitted().stream()
                .mapToLong(Entry::last)
                .max()
                .orElse(host.committed());
    }

    /** Whether a client of {@code host} would find {@code path}. */
    static boolean shows(Host host, String path) {
        return ((TreeSnapshot) host.machine().snapshot()).tree().find(NodePath.of(path)) != null;
    }

    long times(Milestone milestone) {
        return world.coverage().times(milestone);
    }

    /** All recover and agree, and do so again from their disks alone. No acknowledged write is missing. */
    @Override
    public void close() {
        simulation.settle();
        ensemble.hosts().forEach(Host::cutPower);
        simulation.clients.forEach(Client::disconnect);
        simulation.settle();
        for (Host host : ensemble.members()) {
            assertThat(acknowledged).allMatch(path -> shows(host, path));
        }
    }
}
