package io.paddock.simulator.ensemble;

import static java.util.Objects.requireNonNull;

import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import io.paddock.internal.transport.Lane;
import io.paddock.internal.transport.Link;
import io.paddock.internal.transport.Receiver;
import io.paddock.simulator.world.Loop;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.Pipe;
import io.paddock.simulator.world.World;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A connection between a client and a lane. The lane has it as a {@link Link}. */
public final class ClientSocket implements Link {
    /** No client can be warned in time of anything if its network's delay has no bound, so this one is short. */
    private static final long LATENCY = World.millis(1);

    private static final Peer PEER = new Peer(InetSocketAddress.createUnresolved("simulated", 0));

    /** The client's end. */
    public interface Listener {
        void received(WireReader frame);

        void closedByServer();
    }

    private final World world;
    private final Loop loop;
    private final int capacity;
    private final Listener client;
    private final Pipe<Runnable> toServer;
    private final Pipe<Runnable> toClient;
    private final ArrayDeque<byte[]> unread = new ArrayDeque<>();
    private final WireWriter unflushed = new WireWriter();
    private @Nullable Receiver receiver;
    private int unsentBytes;
    private boolean paused;
    private boolean closed;
    private boolean severed;

    ClientSocket(World world, Loop loop, Lane lane, int capacity, Listener client) {
        this.world = world;
        this.loop = loop;
        this.capacity = capacity;
        this.client = client;
        this.toServer = new Pipe<>(world, () -> LATENCY, task -> !severed, loop::execute);
        this.toClient = new Pipe<>(world, () -> LATENCY, task -> !severed, Runnable::run);
        toServer.send(() -> receiver = lane.accept(this));
    }

    /** From the client: one message, without its length. */
    public void send(byte[] frame) {
        toServer.send(() -> {
            unread.add(frame);
            read();
        });
    }

    /** From the client. */
    public void hangUp() {
        toServer.send(this::abort);
    }

    /** From now on nothing gets through in either direction, and neither end is told. */
    public void sever() {
        severed = true;
    }

    boolean isClosed() {
        return closed;
    }

    void serverDied(boolean closesSockets) {
        if (closesSockets) {
            toClient.send(client::closedByServer);
        }
    }

    private void read() {
        while (!paused && !closed && !unread.isEmpty()) {
            byte[] frame = unread.remove();
            receiver().frame(frame, 0, frame.length);
            // The array was only lent.
            Arrays.fill(frame, (byte) -1);
        }
    }

    @Override
    public Peer peer() {
        return PEER;
    }

    /** Any client may reconfigure the ensemble. */
    @Override
    public List<Identity> identities() {
        return List.of(Identity.SUPER);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (!closed) {
            unflushed.writeRaw(bytes, offset, length);
            unsentBytes += length;
        }
    }

    @Override
    public void flush() {
        if (!closed && unflushed.size() > 0) {
            byte[] bytes = unflushed.toArray();
            unflushed.clear();
            toClient.send(() -> deliver(bytes));
        }
    }

    private void deliver(byte[] bytes) {
        for (var in = new WireReader(bytes); in.hasRemaining(); ) {
            client.received(new WireReader(in.readSlice()));
        }
        boolean wasFull = unsentBytes >= capacity;
        unsentBytes -= bytes.length;
        if (wasFull && hasRoom()) {
            world.reached(Milestone.SOCKET_FULL);
            loop.execute(() -> {
                if (!closed) {
                    receiver().drained();
                }
            });
        }
    }

    @Override
    public boolean hasRoom() {
        return !closed && unsentBytes < capacity;
    }

    @Override
    public void pause() {
        paused = true;
    }

    @Override
    public void resume() {
        paused = false;
        loop.execute(this::read);
    }

    @Override
    public void close() {
        flush();
        abort();
    }

    @Override
    public void abort() {
        if (!closed) {
            closed = true;
            toClient.send(client::closedByServer);
            loop.execute(receiver()::closed);
        }
    }

    private Receiver receiver() {
        return requireNonNull(receiver);
    }
}
