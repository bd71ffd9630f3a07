package io.paddock.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.acl.Peer;
import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Leadership;
import io.paddock.api.replication.MembershipChange;
import io.paddock.api.replication.Replica;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.StateMachine;
import io.paddock.internal.transport.Lane;
import io.paddock.server.context.Clock;
import io.paddock.server.context.ServerSettings;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;

/** A server whose clock, leader and event loop are the test's to run. */
final class Rig implements Clock, Replica, Leadership {
    static final ServerSettings DEFAULTS =
            new ServerSettings(1_000, 60_000, 1_000, false, true, true, true, false, Set.of("srvr", "isro"));

    final Deque<Runnable> authTasks = new ArrayDeque<>();
    final Server server = new Server(DEFAULTS, this, new Random(1), authTasks::add, (reason, cause) -> {
        throw new AssertionError(reason, cause);
    });
    final StateMachine machine = server.stateMachine();
    /** Sent to the leader, and not yet decided. */
    final List<byte[]> submitted = new ArrayList<>();

    final Deque<Runnable> loop = new ConcurrentLinkedDeque<>();
    final Lane lane = server.openLane(loop::add);

    final List<Long> ticksAskedAfterNanos = new ArrayList<>();

    boolean leads = true;
    private long nanos = 1;
    private long nextZxid = 1;

    Rig() {
        machine.assigned(1, null);
        server.portOpened();
        server.connect(this);
        elect();
    }

    void elect() {
        leads = true;
        machine.inTouch(nanos);
        machine.roleChanged(Role.LEADER);
        runLane();
    }

    void loseLeader() {
        leads = false;
        submitted.clear();
        machine.roleChanged(Role.LOOKING);
    }

    TestClient connect() {
        return open(30_000);
    }

    TestClient open(int timeoutMillis) {
        var client = new TestClient(lane).handshake(timeoutMillis, 0, null, false);
        settle();
        return client;
    }

    /** The answer to a four-letter word that needs no lane. */
    String ask(String word) {
        var asker = new Peer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
        return new String(
                server.word(word).orElseThrow().answer(asker, new byte[0]).join(), UTF_8);
    }

    void runLane() {
        while (!loop.isEmpty()) {
            loop.remove().run();
        }
    }

    void decide() {
        Entry entry = machine.decide(List.copyOf(submitted), nextZxid, Long.MAX_VALUE, this);
        submitted.clear();
        if (entry != null) {
            nextZxid = entry.last() + 1;
        }
    }

    void commit() {
        machine.commit(nextZxid - 1);
    }

    void settle() {
        for (runLane(); leads && !submitted.isEmpty(); runLane()) {
            decide();
            commit();
        }
    }

    void pass(long millis) {
        for (long left = millis; left > 0; left -= Lane.TICK_MILLIS) {
            tickReplica();
            lane.tick();
            settle();
        }
    }

    void tickReplica() {
        skip(Lane.TICK_MILLIS);
        if (leads) {
            machine.inTouch(nanos);
        }
        machine.tick(leads ? this : null);
    }

    /** Time in which nothing runs. */
    void skip(long millis) {
        nanos += MILLISECONDS.toNanos(millis);
    }

    @Override
    public long nanos() {
        return nanos;
    }

    @Override
    public long millis() {
        return 1_800_000_000_000L + NANOSECONDS.toMillis(nanos);
    }

    @Override
    public void submit(byte[] requests) {
        if (leads) {
            submitted.add(requests);
        }
    }

    @Override
    public void tickAfter(long delayNanos) {
        ticksAskedAfterNanos.add(delayNanos);
    }

    @Override
    public long lastHeardNanos(long serverId) {
        return serverId == 1 ? nanos : 0;
    }

    @Override
    public MembershipChange plan(String joining, String leaving, String newMembers, long fromVersion, long zxid)
            throws RefusedException {
        throw new RefusedException(ErrorCode.RECONFIG_DISABLED);
    }

    @Override
    public EnsembleStatus status() {
        return new EnsembleStatus("test", 1, Role.LEADER, 1, 1, List.of(), List.of(), false);
    }

    @Override
    public void transferLeadership(long serverId) {}

    @Override
    public void advertise(Map<String, String> facts) {}

    @Override
    public void close() {}
}
