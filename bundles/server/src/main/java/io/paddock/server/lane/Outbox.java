package io.paddock.server.lane;

import io.paddock.api.transport.Link;
import io.paddock.protocol.Encodable;
import io.paddock.server.acl.SchemePendingException;
import io.paddock.server.status.TrafficMeter;
import io.paddock.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Everything on its way to one client, in order. While the socket is full, messages wait here unencoded; they only point
 * into immutable trees, so a client that does not read costs almost nothing.
 */
final class Outbox {
    /** Replies stop coming when reading stops, but watch events do not. */
    private static final int MAX_BACKLOG_BYTES = 64 << 20;

    private static final int MESSAGE_OVERHEAD_BYTES = 128;

    private record Waiting(Encodable message, int bytes) {}

    private final Link link;
    private final WireWriter scratch;
    private final TrafficMeter meter;
    private final Deque<Waiting> backlog = new ArrayDeque<>(0);

    private long backlogBytes;
    private @Nullable String overflow;

    Outbox(Link link, WireWriter scratch, TrafficMeter meter) {
        this.link = link;
        this.scratch = scratch;
        this.meter = meter;
    }

    /**
     * Sends a message, or keeps it. One that throws {@link SchemePendingException} is tried again later.
     *
     * @param heldBytes what the message keeps alive besides trees
     */
    void send(Encodable message, int heldBytes) {
        if (overflow == null && (!backlog.isEmpty() || !tryWrite(message))) {
            var waiting = new Waiting(message, MESSAGE_OVERHEAD_BYTES + heldBytes);
            backlog.add(waiting);
            backlogBytes += waiting.bytes();
            if (backlogBytes > MAX_BACKLOG_BYTES) {
                overflow = "more than " + MAX_BACKLOG_BYTES + " bytes are waiting for it to read";
            }
        }
    }

    /** Hands the socket as much of the backlog as it has room for. */
    void drain() {
        while (overflow == null
                && !backlog.isEmpty()
                && tryWrite(backlog.getFirst().message())) {
            backlogBytes -= backlog.removeFirst().bytes();
        }
    }

    boolean isBackedUp() {
        return !backlog.isEmpty();
    }

    /** Whether the delay is the server's doing, and not the client's. */
    boolean waitsForProvider() {
        return isBackedUp() && link.hasRoom();
    }

    /** Why messages have been dropped, so that the connection must close; null if none was. */
    @Nullable
    String overflow() {
        return overflow;
    }

    private boolean tryWrite(Encodable message) {
        if (!link.hasRoom()) {
            return false;
        }
        try {
            message.writeTo(scratch.clear());
        } catch (SchemePendingException pending) {
            return false;
        } catch (ReplyTooLargeException tooLarge) {
            overflow = tooLarge.getMessage();
            return false;
        }
        if (scratch.size() > 0) {
            link.write(scratch.array(), 0, scratch.size());
            meter.sent();
        }
        return true;
    }
}
