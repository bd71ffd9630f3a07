package io.paddock.server.limits;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.internal.transport.Limit;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;

/**
 * The room that one lane has for requests, from when a long one is announced until it is answered. Long requests queue for
 * it, unread; short ones, pings among them, never do.
 */
public final class Intake {
    private static final int SMALLEST_SHARE_BYTES = 1 << 20;

    /** While others wait, how long a client that has been given room may be silent, and how long it may take in all. */
    private static final long LONGEST_SILENCE_NANOS = SECONDS.toNanos(2);

    private static final long LONGEST_SENDING_NANOS = SECONDS.toNanos(20);

    /** Keeps an equal part of the room modest when few are waiting. */
    private static final int FEWEST_PARTS = 8;

    /** A connection that wants to send a long request. */
    public interface Sender {
        /** The room that it was waiting for is now reserved. */
        void mayProceed();

        /** It is not using its room, and must {@link #leave}. */
        void tooSlow();
    }

    private record Reservation(int length, long sinceNanos, long heardNanos) {
        boolean hasStalled(long nowNanos) {
            return nowNanos - heardNanos > LONGEST_SILENCE_NANOS || nowNanos - sinceNanos > LONGEST_SENDING_NANOS;
        }
    }

    private final Limiter limiter;
    private final LongSupplier laneCount;
    private final LongSupplier clock;
    private final Map<Sender, Integer> waiting = new LinkedHashMap<>();
    private final Map<Sender, Reservation> reserved = new LinkedHashMap<>();
    private long capacity;
    private long requests;
    private long bytes;

    public Intake(Limiter limiter, LongSupplier laneCount, LongSupplier clock) {
        this.limiter = limiter;
        this.laneCount = laneCount;
        this.clock = clock;
        tick(clock.getAsLong());
    }

    /** The requests that are queued. */
    public long requests() {
        return requests;
    }

    public void count(int moreRequests, long moreBytes) {
        requests += moreRequests;
        bytes += moreBytes;
    }

    public boolean isEmpty() {
        return bytes == 0;
    }

    public boolean isFull() {
        return bytes >= capacity;
    }

    /**
     * Reserves room for the sender's next request, or puts it in the queue. One that has nothing else in flight, and asks
     * for no more than an equal part, goes past the queue: a flood of the largest requests must not hold up modest ones.
     */
    public boolean reserve(Sender sender, int length, boolean idle) {
        Reservation held = reserved.get(sender);
        if (held != null) {
            reserved.put(sender, new Reservation(held.length(), held.sinceNanos(), clock.getAsLong()));
            return true;
        }
        if ((waiting.isEmpty() && !isFull())
                || (idle && bytes < 2 * capacity && length <= capacity / (waiting.size() + FEWEST_PARTS))) {
            waiting.remove(sender);
            grant(sender, length);
            return true;
        }
        waiting.putIfAbsent(sender, length);
        return false;
    }

    public boolean hasRoomFor(Sender sender) {
        return reserved.containsKey(sender);
    }

    public boolean isWaiting(Sender sender) {
        return waiting.containsKey(sender);
    }

    /** Gives back the sender's room or its place in the queue, as its request has arrived or never will. */
    public void leave(Sender sender) {
        waiting.remove(sender);
        Reservation reservation = reserved.remove(sender);
        if (reservation != null) {
            bytes -= reservation.length();
        }
    }

    /** Hands free room to those that have waited longest. */
    public void serveWaiting() {
        while (!waiting.isEmpty() && !isFull()) {
            Sender first = waiting.keySet().iterator().next();
            grant(first, requireNonNull(waiting.remove(first)));
            first.mayProceed();
        }
    }

    /** {@code readUpToNanos} is when the lane last read its sockets, so that its own delays count against nobody. */
    public void tick(long readUpToNanos) {
        capacity = Math.max(
                SMALLEST_SHARE_BYTES, limiter.get(Limit.TOTAL_BYTES_IN_FLIGHT) / Math.max(1, laneCount.getAsLong()));
        if (!waiting.isEmpty()) {
            reserved.entrySet().stream()
                    .filter(each -> each.getValue().hasStalled(readUpToNanos))
                    .map(Map.Entry::getKey)
                    .toList()
                    .forEach(Sender::tooSlow);
            serveWaiting();
        }
    }

    private void grant(Sender sender, int length) {
        long now = clock.getAsLong();
        reserved.put(sender, new Reservation(length, now, now));
        bytes += length;
    }
}
