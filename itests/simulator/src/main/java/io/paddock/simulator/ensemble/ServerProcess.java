package io.paddock.simulator.ensemble;

import static java.util.Objects.requireNonNull;

import io.paddock.api.replication.Role;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import io.paddock.internal.transport.Lane;
import io.paddock.journal.DurableJournal;
import io.paddock.journal.Environment;
import io.paddock.journal.JournalSettings;
import io.paddock.server.Server;
import io.paddock.server.context.Clock;
import io.paddock.simulator.world.Loop;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.Promise;
import io.paddock.simulator.world.World;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One life of a server: the shipped objects, joined as the bundles join them, on simulated threads. */
public final class ServerProcess implements Clock {
    private record ServedLane(Loop loop, Lane lane) {}

    /** A time without word from a leader that was long enough to end some session's lease. */
    private record Lapse(long endedAt, long length) {}

    private final Host host;
    private final World world;
    private final Setup setup;
    private final long nanoOrigin;
    private final Server server;
    private final StateMachine machine;
    private final Loop quorumThread;
    private final Loop logThread;
    private final Loop readThread;
    private final Loop checkpointThread;
    private final List<ServedLane> lanes = new ArrayList<>();
    private final List<ClientSocket> sockets = new ArrayList<>();
    private final List<Lapse> lapses = new ArrayList<>();
    private @Nullable DurableJournal journal;
    private @Nullable SimulatedReplica replica;
    private Role role = Role.LOOKING;
    private long inTouchAt;
    private long restoredAt = -1;
    private boolean shuttingDown;
    private boolean dead;

    ServerProcess(Host host) {
        this.host = host;
        this.world = host.ensemble.world();
        this.setup = host.ensemble.setup();
        // As with System.nanoTime, two processes' readings have nothing to do with each other.
        this.nanoOrigin = world.random().nextLong() / 4;
        this.inTouchAt = world.now();
        this.quorumThread = newThread();
        this.logThread = new Loop(world, host::diskLatency);
        this.readThread = new Loop(world, host::diskLatency);
        this.checkpointThread = new Loop(world, host::diskLatency);
        this.server = new Server(setup.serverSettings(), this, world.random(), quorumThread, this::halt);
        this.machine = new AuditedMachine(server.stateMachine(), this, host);
    }

    void recover() throws IOException {
        var settings = JournalSettings.checkpointingEvery(setup.checkpointBytes);
        journal = DurableJournal.open(
                host.drive().open(),
                machine,
                new Environment(
                        logThread,
                        readThread,
                        checkpointThread,
                        this::nanos,
                        () -> settings,
                        this::halt,
                        this::workUntil));
        startReplica();
        for (int i = 0; i < setup.lanes; i++) {
            Loop loop = newThread();
            Lane lane = server.openLane(loop);
            lanes.add(new ServedLane(loop, lane));
            loop.repeat(() -> World.millis(Lane.TICK_MILLIS), lane::tick);
        }
    }

    @Override
    public long nanos() {
        return nanoOrigin + world.now();
    }

    @Override
    public long millis() {
        return host.wallMillis();
    }

    public Loop quorumThread() {
        return quorumThread;
    }

    public Loop logThread() {
        return logThread;
    }

    public Loop checkpointThread() {
        return checkpointThread;
    }

    public List<Loop> diskThreads() {
        return List.of(logThread, readThread, checkpointThread);
    }

    public List<Loop> threads() {
        List<Loop> all = new ArrayList<>(diskThreads());
        all.add(quorumThread);
        lanes.forEach(each -> all.add(each.loop()));
        return all;
    }

    public ClientSocket accept(ClientSocket.Listener client) {
        ServedLane chosen = world.pick(lanes);
        var socket = new ClientSocket(world, chosen.loop(), chosen.lane(), setup.socketBytes, client);
        sockets.removeIf(ClientSocket::isClosed);
        sockets.add(socket);
        return socket;
    }

    public void transferLeadership(long successor) {
        if (replica != null) {
            replica.transferLeadership(successor);
        }
    }

    /** Stops the replica and starts another {@code gap} later, as an update of the quorum bundle does. */
    public void swapReplica(long gap) {
        stopReplica(() -> world.after(
                gap,
                () -> quorumThread.execute(() -> {
                    world.reached(Milestone.REPLICA_SWAP);
                    startReplica();
                })));
    }

    public DurableJournal journal() {
        return requireNonNull(journal);
    }

    public Standing standing() {
        return journal().standing();
    }

    /** Whether it is dead, or has been told to stop. */
    public boolean isEnding() {
        return dead || shuttingDown;
    }

    public boolean hasRestoredSince(long time) {
        return restoredAt >= time;
    }

    /** The longest that it has been without word from a leader, of the spells that lasted beyond {@code time}. */
    public long longestLapseSince(long time) {
        return lapses.stream()
                .filter(lapse -> lapse.endedAt() >= time)
                .mapToLong(Lapse::length)
                .reduce(world.now() - inTouchAt, Math::max);
    }

    StateMachine machine() {
        return machine;
    }

    Role role() {
        return role;
    }

    @Nullable
    SimulatedReplica replica() {
        return replica;
    }

    void roleChanged(Role next) {
        role = next;
        if (next != Role.LOOKING) {
            host.served();
        }
        if (next == Role.OBSERVER) {
            world.reached(Milestone.OBSERVER_SERVING);
        } else if (host.leads()) {
            host.ensemble.ledger().beganToLead(host.epoch());
        }
    }

    void inTouch(long sentNanos) {
        long length = world.now() - inTouchAt;
        if (length >= World.millis(Setup.SHORTEST_SESSION_MILLIS) / 3) {
            lapses.add(new Lapse(world.now(), length));
        }
        inTouchAt = Math.max(inTouchAt, sentNanos - nanoOrigin);
    }

    void restored() {
        if (journal != null) {
            restoredAt = world.now();
            world.reached(Milestone.SYNC_BY_SNAPSHOT);
        }
    }

    void shutDown() {
        if (stopReplica(this::closeJournal)) {
            shuttingDown = true;
            lanes.forEach(each -> each.loop().execute(each.lane()::close));
        }
    }

    void die(boolean closesSockets) {
        dead = true;
        threads().forEach(Loop::kill);
        sockets.forEach(socket -> socket.serverDied(closesSockets));
        if (replica != null) {
            replica.end(closesSockets);
        }
    }

    private void startReplica() {
        replica = new SimulatedReplica(host, this);
        server.connect(replica);
    }

    /** Returns false, and does nothing, if the replica is being stopped already. */
    private boolean stopReplica(Runnable then) {
        return replica != null
                && replica.stop(() -> {
                    replica = null;
                    role = Role.LOOKING;
                    server.disconnect();
                    then.run();
                });
    }

    private void closeJournal() {
        journal().close();
        if (!dead) {
            host.kill();
        }
    }

    private void workUntil(CompletableFuture<?> done) {
        while (!done.isDone() && !dead) {
            if (diskThreads().stream().noneMatch(Loop::runOne)) {
                throw Promise.RECOVERY.broken("the journal of " + host + " never closes");
            }
        }
    }

    private void halt(String reason, @Nullable Throwable cause) {
        if (!dead) {
            host.halted(reason, cause);
        }
    }

    private Loop newThread() {
        return new Loop(world, () -> setup.threadLatency);
    }
}
