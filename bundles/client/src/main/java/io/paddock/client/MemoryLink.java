package io.paddock.client;

import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import io.paddock.client.session.Dialer;
import io.paddock.internal.transport.Lane;
import io.paddock.internal.transport.Link;
import io.paddock.internal.transport.Receiver;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A connection whose two ends share a loop. Each end hears from the other only in a task of its own. */
final class MemoryLink implements Link, Dialer.Line {
    private static final Peer LOOPBACK = new Peer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private static final int ROOM_BYTES = 1 << 20;

    private final Executor loop;
    private final List<Identity> identities;
    private final Dialer.Listener client;
    private final Runnable whenClosed;
    private final Queue<byte[]> requests = new ArrayDeque<>();
    private WireWriter replies = new WireWriter();
    private int flushed;
    private @Nullable Receiver server;
    private boolean scheduled;
    private boolean paused;
    private boolean held;
    private boolean serverWaitsForRoom;
    private boolean closed;
    private boolean hungUp;

    MemoryLink(Executor loop, List<Identity> identities, Dialer.Listener client, Runnable whenClosed) {
        this.loop = loop;
        this.identities = identities;
        this.client = client;
        this.whenClosed = whenClosed;
    }

    void join(Lane lane) {
        server = lane.accept(this);
    }

    @Override
    public Peer peer() {
        return LOOPBACK;
    }

    @Override
    public boolean isLocal() {
        return true;
    }

    @Override
    public List<Identity> identities() {
        return identities;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (!closed) {
            replies.writeRaw(bytes, offset, length);
        }
    }

    @Override
    public void flush() {
        if (!closed && flushed < replies.size()) {
            flushed = replies.size();
            schedule();
        }
    }

    @Override
    public boolean hasRoom() {
        boolean room = !closed && !held && replies.size() < ROOM_BYTES;
        serverWaitsForRoom |= !room;
        return room;
    }

    @Override
    public void pause() {
        paused = true;
    }

    @Override
    public void resume() {
        if (paused) {
            paused = false;
            schedule();
        }
    }

    @Override
    public void close() {
        flush();
        abort();
    }

    @Override
    public void abort() {
        closed = true;
        schedule();
    }

    @Override
    public void send(byte[] frame) {
        requests.add(frame);
        schedule();
    }

    @Override
    public void hold(boolean hold) {
        if (held != hold) {
            held = hold;
            schedule();
        }
    }

    @Override
    public void hangUp() {
        hungUp = true;
        abort();
    }

    private void schedule() {
        if (!scheduled) {
            scheduled = true;
            loop.execute(this::carry);
        }
    }

    private void carry() {
        scheduled = false;
        Receiver receiver = server;
        if (receiver == null) {
            return;
        }
        deliverReplies();
        if (closed) {
            server = null;
            receiver.closed();
            if (!hungUp) {
                client.lost();
            }
            whenClosed.run();
            return;
        }
        if (serverWaitsForRoom && hasRoom()) {
            serverWaitsForRoom = false;
            receiver.drained();
        }
        while (!closed && !paused && !requests.isEmpty()) {
            byte[] frame = requests.remove();
            receiver.frame(frame, Integer.BYTES, frame.length - Integer.BYTES);
        }
    }

    private void deliverReplies() {
        if (flushed == 0) {
            return;
        }
        var frames = new WireReader(replies.array(), 0, flushed);
        replies = new WireWriter().writeRaw(replies.array(), flushed, replies.size() - flushed);
        flushed = 0;
        while (frames.hasRemaining() && !hungUp) {
            client.received(new WireReader(frames.readSlice()));
        }
    }
}
