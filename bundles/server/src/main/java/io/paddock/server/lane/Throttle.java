package io.paddock.server.lane;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.internal.transport.Limit;
import io.paddock.internal.transport.Link;
import io.paddock.internal.transport.Receiver;
import io.paddock.server.limits.Intake;
import java.util.EnumSet;
import java.util.Set;

/** Decides when one connection's socket is read, so that no client takes more than its share of memory or of the lane. */
final class Throttle implements Intake.Sender {
    private static final int FRAMES_PER_LOOK_AT_CLOCK = 8;

    private final Connection connection;
    private final LaneTools tools;
    private final Link link;
    private final Outbox outbox;
    private final RequestQueue queue;
    private final Set<Limit> reached = EnumSet.noneOf(Limit.class);
    private boolean paused;
    private boolean waitsForTick;
    private int framesThisTurn;
    private long sliceStartNanos;

    Throttle(Connection connection, LaneTools tools, Link link, Outbox outbox, RequestQueue queue) {
        this.connection = connection;
        this.tools = tools;
        this.link = link;
        this.outbox = outbox;
        this.queue = queue;
    }

    boolean isPaused() {
        return paused;
    }

    boolean admits(int length) {
        if (tools.intake().reserve(this, length, queue.isEmpty())) {
            return true;
        }
        slowFor(Limit.TOTAL_BYTES_IN_FLIGHT);
        return false;
    }

    void afterFrame(int length) {
        if (length > Receiver.SMALL_FRAME_BYTES) {
            tools.intake().leave(this);
        }
        if (paused) {
            return;
        }
        Limit full = queue.limitReached();
        if (full != null) {
            slowFor(full);
        } else if (outbox.isBlocked()) {
            pause();
        } else if (++framesThisTurn % FRAMES_PER_LOOK_AT_CLOCK == 0 && hasUsedItsSlice()) {
            waitsForTick = true;
            slowFor(Limit.TIME_SLICE);
        }
    }

    private boolean hasUsedItsSlice() {
        long now = tools.nowNanos();
        if (framesThisTurn == FRAMES_PER_LOOK_AT_CLOCK) {
            sliceStartNanos = now;
        }
        return NANOSECONDS.toMillis(now - sliceStartNanos) >= tools.limiter().get(Limit.TIME_SLICE);
    }

    void tick() {
        waitsForTick = false;
    }

    void endTurn() {
        framesThisTurn = 0;
        // Room that has been given must be used at once, so nothing else may keep that one request unread.
        if (paused && (tools.intake().hasRoomFor(this) || !mustWait())) {
            paused = false;
            link.resume();
        }
    }

    private boolean mustWait() {
        return waitsForTick
                || outbox.isBackedUp()
                || queue.limitReached() != null
                || tools.intake().isWaiting(this);
    }

    void close() {
        tools.intake().leave(this);
    }

    @Override
    public void mayProceed() {
        connection.needsTurn();
    }

    @Override
    public void tooSlow() {
        connection.dropFor(
                Limit.TOTAL_BYTES_IN_FLIGHT, "it is closed, having stalled in a long request while others waited");
    }

    private void slowFor(Limit limit) {
        tools.limiter().slowed(limit, connection, reached.add(limit));
        pause();
    }

    private void pause() {
        paused = true;
        link.pause();
        connection.paused();
    }
}
