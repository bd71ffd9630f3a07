package io.paddock.quorum;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Replica;
import io.paddock.api.replication.StateMachine;
import io.paddock.quorum.net.Mesh;
import io.paddock.quorum.net.MeshListener;
import io.paddock.quorum.net.PeerSecurity;
import io.paddock.quorum.net.Sockets;
import io.paddock.quorum.zab.Limits;
import io.paddock.quorum.zab.Message;
import io.paddock.quorum.zab.Settings;
import io.paddock.quorum.zab.Zab;
import java.io.IOException;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * Runs the protocol and its sockets on one event loop. A single server has no sockets that tie it to that loop, so there
 * the threads that bring a write, or word of its sync, take turns at the protocol themselves.
 */
final class ZabReplica implements Replica, MeshListener {
    /** Deciding more than this takes longer than waking a thread, and is better done beside the caller's own work. */
    private static final int SMALL_SUBMISSION_BYTES = 8 << 10;

    private static final int RESTING_TICKS_PER_STATUS = 3;

    private final Sockets sockets;
    private final Halt halt;
    private final Zab zab;
    private final @Nullable Relay relay;
    private final Queue<byte[]> submitted = new ConcurrentLinkedQueue<>();
    private final AtomicBoolean drainQueued = new AtomicBoolean();
    private final CompletableFuture<@Nullable Void> stopped = new CompletableFuture<>();
    private volatile EnsembleStatus status;
    private long restingTicks;
    private @Nullable Future<?> nextTick;

    private ZabReplica(
            Settings settings,
            boolean listenOnAllIps,
            StateMachine machine,
            Journal journal,
            Halt halt,
            Sockets sockets) {
        this.sockets = sockets;
        this.halt = halt;
        this.zab = new Zab(
                settings,
                Limits.DEFAULT,
                machine,
                journal,
                new Mesh(settings.id(), listenOnAllIps, sockets, this),
                this::soon,
                System::nanoTime,
                new SplittableRandom());
        this.relay = zab.isStandalone() ? new Relay(this::onLoop) : null;
        this.status = zab.status();
    }

    static ZabReplica start(
            Settings settings,
            boolean listenOnAllIps,
            PeerSecurity security,
            StateMachine machine,
            Journal journal,
            Halt halt)
            throws IOException {
        var sockets = new Sockets(security);
        try {
            var replica = new ZabReplica(settings, listenOnAllIps, machine, journal, halt, sockets);
            if (!replica.zab.knowsOwnAddress()) {
                throw new IOException("myid is " + settings.id() + ", but there is no server." + settings.id()
                        + " line. Correct one of the two.");
            }
            replica.later(() -> {
                replica.zab.start();
                replica.tick(0);
            });
            return replica;
        } catch (IOException | RuntimeException e) {
            sockets.close();
            throw e;
        }
    }

    private void tick(long slackNanos) {
        zab.tick();
        if (!zab.isResting() || ++restingTicks % RESTING_TICKS_PER_STATUS == 0) {
            later(() -> status = zab.status());
        }
        nextTick = after(zab.tickNanos() + slackNanos, () -> tick(0));
    }

    /** At rest, waking is most of a member's work, so its leader's heartbeat stands in for its own timer. */
    private void tickAtHeartbeat() {
        if (zab.isResting() && nextTick != null && nextTick.cancel(false)) {
            tick(zab.tickNanos() / 10);
        }
    }

    @Override
    public void tickAfter(long delayNanos) {
        var unused = after(delayNanos, zab::tickMachine);
    }

    @Override
    public void submit(byte[] requests) {
        submitted.add(requests);
        if (drainQueued.getAndSet(true)) {
            return;
        }
        if (requests.length <= SMALL_SUBMISSION_BYTES) {
            soon(this::drain);
        } else {
            later(this::drain);
        }
    }

    private void drain() {
        drainQueued.set(false);
        for (byte[] requests = submitted.poll(); requests != null; requests = submitted.poll()) {
            zab.submit(requests);
        }
    }

    @Override
    public EnsembleStatus status() {
        return status;
    }

    @Override
    public void transferLeadership(long serverId) {
        later(() -> zab.transferLeadership(serverId));
    }

    @Override
    public boolean isQuorum(Set<Long> serverIds) {
        return zab.isQuorum(serverIds);
    }

    @Override
    public void advertise(Map<String, String> facts) {
        Map<String, String> copy = Map.copyOf(facts);
        later(() -> zab.advertise(copy));
    }

    void change(Settings settings) {
        later(() -> zab.change(settings));
    }

    @Override
    public void close() {
        later(() -> zab.stop(() -> stopped.complete(null)));
        stopped.join();
        sockets.close();
    }

    @Override
    public void connected(long peer) {
        now(() -> zab.connected(peer));
    }

    @Override
    public void disconnected(long peer, String reason) {
        now(() -> zab.disconnected(peer, reason));
    }

    @Override
    public void receiving(long peer) {
        now(() -> zab.receiving(peer));
    }

    @Override
    public void received(long peer, Message message) {
        now(() -> {
            zab.received(peer, message);
            if (message instanceof Message.Heartbeat) {
                tickAtHeartbeat();
            }
        });
    }

    @Override
    public void knocked(long claimedId) {
        now(() -> zab.knocked(claimedId));
    }

    @Override
    public void claimed(long claimedId) {
        now(() -> zab.claimed(claimedId));
    }

    @Override
    public boolean isFounded() {
        return zab.isFounded();
    }

    @Override
    public void portTaken(String problem) {
        stopped.complete(null);
        halt.halt(Halt.PEER_PORT_TAKEN, problem, null);
    }

    /** Returns null once the replica is closed. */
    private @Nullable Future<?> after(long delayNanos, Runnable task) {
        try {
            return sockets.loop().schedule(() -> soon(task), delayNanos, NANOSECONDS);
        } catch (RejectedExecutionException closed) {
            return null;
        }
    }

    /** Like {@link #later}, but may use the calling thread, if the protocol is not running on any. */
    private void soon(Runnable task) {
        if (relay == null) {
            later(task);
        } else {
            relay.runHere(() -> now(task));
        }
    }

    private void later(Runnable task) {
        if (relay == null) {
            onLoop(() -> now(task));
        } else {
            relay.runElsewhere(() -> now(task));
        }
    }

    private void onLoop(Runnable task) {
        try {
            sockets.loop().execute(task);
        } catch (RejectedExecutionException closed) {
            // The journal and the clients' threads outlive a replica, and what they tell it then is of no use.
        }
    }

    private void now(Runnable task) {
        if (stopped.isDone()) {
            return;
        }
        try {
            task.run();
        } catch (RuntimeException | Error e) {
            stopped.complete(null);
            halt.halt("Replication stopped at an internal error, to protect the data.", e);
        }
    }
}
