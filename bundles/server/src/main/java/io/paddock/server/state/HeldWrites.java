package io.paddock.server.state;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.server.context.Clock;
import io.paddock.server.feed.Submission;
import io.paddock.tree.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** On the leader, the writes that wait for an ACL provider, a later batch or room in the log, and those behind them. */
final class HeldWrites {

    private final Clock clock;
    private final Map<Long, Deque<Submission.Writes>> bySession = new LinkedHashMap<>();

    /** By session, since when it has waited for room in the log and had no write decided. */
    private final Map<Long, Long> sinceNanos = new HashMap<>();

    HeldWrites(Clock clock) {
        this.clock = clock;
    }

    boolean isEmpty() {
        return bySession.isEmpty();
    }

    boolean hasAnyOf(long sessionId) {
        return bySession.containsKey(sessionId);
    }

    void add(Submission.Writes writes) {
        bySession.computeIfAbsent(writes.sessionId(), id -> new ArrayDeque<>()).add(writes);
    }

    void clear() {
        bySession.clear();
        sinceNanos.clear();
    }

    /** Offers each session's writes in order to {@code attempt}, which adds to {@code batch}, until it says false. */
    void retry(Batch.Builder batch, Predicate<Submission.Writes> attempt) {
        for (Long sessionId : List.copyOf(bySession.keySet())) {
            Deque<Submission.Writes> queue = requireNonNull(bySession.get(sessionId));
            long before = batch.nextZxid();
            while (!queue.isEmpty() && attempt.test(queue.getFirst())) {
                queue.removeFirst();
            }
            if (queue.isEmpty() || batch.nextZxid() != before) {
                sinceNanos.remove(sessionId);
                // It goes to the back, so that sessions take turns at what room there is.
                bySession.remove(sessionId);
                if (!queue.isEmpty()) {
                    bySession.put(sessionId, queue);
                }
            }
        }
    }

    /**
     * Starts or continues a wait for room in the log, unless it has lasted too long. A client gives up on its server after
     * two thirds of the timeout, so it must have its answer well before.
     */
    boolean waitForRoom(Session session) {
        long now = clock.nanos();
        Long since = sinceNanos.putIfAbsent(session.id(), now);
        return since == null
                || now - since < MILLISECONDS.toNanos(session.attachment().timeoutMillis()) / 3;
    }
}
