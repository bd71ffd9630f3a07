package io.paddock.server.lane;

import io.paddock.internal.transport.Limit;
import io.paddock.internal.transport.Link;
import io.paddock.protocol.Encodable;
import io.paddock.server.acl.SchemePendingException;
import io.paddock.server.limits.Holdings;
import io.paddock.server.status.ConnectionMeter;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Everything on its way to one client, in order. While the socket is full, messages wait here unencoded; they only point
 * into immutable trees, so a client that reads slowly costs almost nothing.
 */
final class Outbox {
    private static final int MESSAGE_OVERHEAD_BYTES = 128;

    /** A waiting message is encoded, and so lets go of its tree, once this part of the allowed lag has been committed. */
    private static final int OLD_TREE_PARTS = 8;

    /** What a lane's outboxes share. */
    static final class Round {
        /** Past this, messages wait for their connection's turn, in which the kernel takes them at once. */
        private static final int MAX_UNFLUSHED_BYTES = 4 << 20;

        private long unflushedBytes;
    }

    /** {@code feedBytes} is how far the lane had read its feed when the message was made. */
    private record Waiting(Encodable message, long bytes, long feedBytes) {}

    private final Link link;
    private final LaneTools tools;
    private final Holdings.Account account;
    private final ConnectionMeter meter;

    /** The oldest waiting messages, already encoded. */
    private final Deque<byte[]> encoded = new ArrayDeque<>(0);

    private final Deque<Waiting> backlog = new ArrayDeque<>(0);
    private long waitingBytes;
    private long unflushedBytes;
    private boolean onlyWaitsForTurn;
    private boolean closed;
    private @Nullable Limit overflow;

    Outbox(Link link, LaneTools tools, Holdings.Account account, ConnectionMeter meter) {
        this.meter = meter;
        this.link = link;
        this.tools = tools;
        this.account = account;
    }

    /**
     * Sends a message, or keeps it. One that throws {@link SchemePendingException} is tried again later.
     *
     * @param heldBytes what the message keeps alive besides trees
     */
    void send(Encodable message, long heldBytes) {
        if (!isBackedUp()) {
            onlyWaitsForTurn = tools.round().unflushedBytes >= Round.MAX_UNFLUSHED_BYTES;
            if (!onlyWaitsForTurn && !closed && tryWrite(message)) {
                return;
            }
        }
        if (!closed) {
            var waiting = new Waiting(
                    message, MESSAGE_OVERHEAD_BYTES + heldBytes, tools.view().takenBytes());
            backlog.add(waiting);
            count(waiting.bytes());
        }
    }

    /** Hands the socket as much of the backlog as it has room for. */
    void drain() {
        onlyWaitsForTurn = false;
        while (!encoded.isEmpty() && link.hasRoom()) {
            byte[] message = encoded.removeFirst();
            write(message, message.length);
            count(-MESSAGE_OVERHEAD_BYTES - message.length);
        }
        while (encoded.isEmpty()
                && !backlog.isEmpty()
                && tryWrite(backlog.getFirst().message())) {
            count(-backlog.removeFirst().bytes());
        }
        while (!backlog.isEmpty()
                && holdsAnOldTree(backlog.getFirst())
                && encode(backlog.getFirst().message())) {
            byte[] message = tools.scratch().toArray();
            encoded.add(message);
            count(MESSAGE_OVERHEAD_BYTES
                    + message.length
                    - backlog.removeFirst().bytes());
        }
    }

    /** Notes that what was written has been flushed or dropped. */
    void flushed() {
        tools.round().unflushedBytes -= unflushedBytes;
        unflushedBytes = 0;
    }

    /** Drops all that waits, and all that comes. */
    void close() {
        closed = true;
        encoded.clear();
        backlog.clear();
        flushed();
    }

    boolean isBackedUp() {
        return !backlog.isEmpty() || !encoded.isEmpty();
    }

    /** Whether messages wait for more than the end of the round. */
    boolean isBlocked() {
        return isBackedUp() && !onlyWaitsForTurn;
    }

    /** Whether the delay is the server's doing, and not the client's. */
    boolean waitsForProvider() {
        return isBackedUp() && link.hasRoom();
    }

    /** Why messages have been dropped, so that the connection must close; null if none was. */
    @Nullable
    Limit overflow() {
        return overflow;
    }

    private boolean holdsAnOldTree(Waiting waiting) {
        return tools.view().takenBytes() - waiting.feedBytes() > tools.limiter().get(Limit.COMMIT_LAG) / OLD_TREE_PARTS;
    }

    private void count(long more) {
        waitingBytes += more;
        if (more > 0 && waitingBytes > tools.limiter().get(Limit.UNREAD_REPLIES)) {
            overflow(Limit.UNREAD_REPLIES);
        }
        account.add(more);
    }

    private void overflow(Limit limit) {
        overflow = limit;
        close();
    }

    private boolean tryWrite(Encodable message) {
        if (!link.hasRoom() || !encode(message)) {
            return false;
        }
        write(tools.scratch().array(), tools.scratch().size());
        return true;
    }

    private boolean encode(Encodable message) {
        try {
            message.writeTo(tools.scratch().clear());
            return true;
        } catch (SchemePendingException pending) {
            return false;
        } catch (ReplyTooLargeException tooLarge) {
            overflow(Limit.MULTI_READ_SIZE);
            return false;
        }
    }

    private void write(byte[] message, int length) {
        if (length > 0) {
            link.write(message, 0, length);
            unflushedBytes += length;
            tools.round().unflushedBytes += length;
            meter.sent(length);
        }
    }
}
