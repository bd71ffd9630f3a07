package io.paddock.fuzz;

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
import io.paddock.internal.transport.Link;
import io.paddock.internal.transport.Receiver;
import io.paddock.server.Server;
import io.paddock.server.context.Clock;
import io.paddock.server.context.ServerSettings;
import io.paddock.tree.TreeSnapshot;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A server that leads itself, and a follower's state machine that is given each of its entries. */
final class SoloServer implements Clock, Replica, Leadership, Link {
    private static final ServerSettings SETTINGS =
            new ServerSettings(1_000, 60_000, 1_000, false, true, false, true, false, Set.of());

    final List<byte[]> submissions = new ArrayList<>();
    final List<Entry> entries = new ArrayList<>();

    private final Deque<Runnable> loop = new ArrayDeque<>();
    private final Server server = newServer();
    private final StateMachine machine = server.stateMachine();
    private final StateMachine follower = newServer().stateMachine();
    private final Lane lane = server.openLane(loop::add);
    private int decided;
    private long lastZxid;
    private @Nullable Receiver connection;

    SoloServer() {
        server.limiter().configure(server.limiter().limits().enforcingQuotas(true));
        server.auditTrail().add(event -> {});
        machine.assigned(1, null);
        server.connect(this);
        machine.roleChanged(Role.STANDALONE);
    }

    private Server newServer() {
        return new Server(SETTINGS, this, new Random(1), Runnable::run, (reason, cause) -> {
            throw new AssertionError(reason, cause);
        });
    }

    /** An empty frame lets the server catch up. After a close, the next frame is a new connection's first. */
    SoloServer play(List<byte[]> frames) {
        for (byte[] frame : frames) {
            if (frame.length == 0) {
                settle();
                continue;
            }
            Receiver open = connection == null ? lane.accept(this) : connection;
            connection = open;
            open.frame(frame, 0, frame.length);
        }
        settle();
        return this;
    }

    private void settle() {
        while (!loop.isEmpty()) {
            loop.remove().run();
            Entry entry = machine.decide(
                    submissions.subList(decided, submissions.size()), lastZxid + 1, Long.MAX_VALUE, this);
            decided = submissions.size();
            if (entry != null) {
                entries.add(entry);
                lastZxid = entry.last();
                follower.accept(entry);
                follower.commit(lastZxid);
                machine.commit(lastZxid);
            }
        }
    }

    TreeSnapshot snapshot() {
        return (TreeSnapshot) machine.snapshot();
    }

    TreeSnapshot followersSnapshot() {
        return (TreeSnapshot) follower.snapshot();
    }

    @Override
    public long nanos() {
        return 1;
    }

    @Override
    public long millis() {
        return 1_800_000_000_000L;
    }

    @Override
    public void submit(byte[] requests) {
        submissions.add(requests);
    }

    @Override
    public EnsembleStatus status() {
        throw new UnsupportedOperationException("nothing ticks");
    }

    @Override
    public void transferLeadership(long serverId) {}

    @Override
    public void advertise(Map<String, String> facts) {}

    @Override
    public long lastHeardNanos(long serverId) {
        return nanos();
    }

    @Override
    public MembershipChange plan(
            @Nullable String joining,
            @Nullable String leaving,
            @Nullable String newMembers,
            long fromVersion,
            long zxid)
            throws RefusedException {
        throw new RefusedException(ErrorCode.RECONFIG_DISABLED);
    }

    @Override
    public Peer peer() {
        return new Peer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {}

    @Override
    public void flush() {}

    @Override
    public boolean hasRoom() {
        return true;
    }

    @Override
    public void pause() {}

    @Override
    public void resume() {}

    @Override
    public void close() {
        connection = null;
    }

    @Override
    public void abort() {
        connection = null;
    }
}
