package io.paddock.server.lane;

import io.paddock.internal.transport.Limit;
import io.paddock.protocol.OpCode;
import io.paddock.server.acl.Login;
import io.paddock.server.feed.Submission;
import io.paddock.server.limits.Intake;
import io.paddock.server.limits.Limiter;
import io.paddock.server.limits.Limits;
import io.paddock.tree.Session;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection's unanswered requests, in order. Writes go to the leader without waiting for what is before them, except
 * that none passes an auth packet, whose identities it must carry.
 */
final class RequestQueue {
    private final Intake intake;
    private final Limiter limiter;
    private final Deque<Request> unanswered = new ArrayDeque<>(0);
    /** The writes not yet submitted, and the auth packets among them. */
    private final Deque<Request> unsent = new ArrayDeque<>(0);

    private long bytes;
    private int syncs;
    private long answeredWrites;
    private long sentWrites;
    private boolean hasNewWrite;

    RequestQueue(Intake intake, Limiter limiter) {
        this.intake = intake;
        this.limiter = limiter;
    }

    int size() {
        return unanswered.size();
    }

    int syncs() {
        return syncs;
    }

    boolean isEmpty() {
        return unanswered.isEmpty();
    }

    /** Why no more should be read, or null. A connection with nothing queued has room, so a busy lane starves nobody. */
    @Nullable
    Limit limitReached() {
        if (isEmpty()) {
            return null;
        }
        Limits limits = limiter.limits();
        if (unanswered.size() >= limits.get(Limit.REQUESTS_IN_FLIGHT)) {
            return Limit.REQUESTS_IN_FLIGHT;
        }
        if (bytes >= limits.get(Limit.BYTES_IN_FLIGHT)) {
            return Limit.BYTES_IN_FLIGHT;
        }
        return intake.isFull() ? Limit.TOTAL_BYTES_IN_FLIGHT : null;
    }

    /** The unanswered writes that the leader has been sent, or will be at the end of this round. */
    List<Request> writesUnderWay() {
        return unanswered.stream()
                .takeWhile(request -> !request.op().authenticates())
                .filter(request -> request.op().isWrite())
                .toList();
    }

    /**
     * Whether a write that has never been submitted will put a read that arrives now behind a quorum round. One that is
     * to be sent again will not: it may have been decided long ago.
     */
    boolean hasNewWrite() {
        return hasNewWrite;
    }

    @Nullable
    Request first() {
        return unanswered.peekFirst();
    }

    void add(Request request) {
        unanswered.add(request);
        syncs += request.op() == OpCode.SYNC ? 1 : 0;
        count(1, request.heldBytes());
        hasNewWrite |= request.op().isWrite();
        noteIfUnsent(request);
    }

    Request removeFirst() {
        Request request = unanswered.removeFirst();
        syncs -= request.op() == OpCode.SYNC ? 1 : 0;
        count(-1, -request.heldBytes());
        if (request.op().isWrite()) {
            answeredWrites++;
        }
        // An auth packet, or a write whose outcome came while it waited to be sent again.
        if (request.op().authenticates() || answeredWrites > sentWrites) {
            unsent.removeFirst();
            sentWrites = answeredWrites;
        }
        return request;
    }

    Submission.@Nullable Writes takeUnsent(Session session, Login login) {
        if (unsent.isEmpty()) {
            return null;
        }
        List<Submission.Write> writes = new ArrayList<>(unsent.size());
        while (!unsent.isEmpty() && unsent.getFirst().op().isWrite()) {
            Request request = unsent.removeFirst();
            writes.add(new Submission.Write(request.op(), request.body()));
        }
        hasNewWrite = false;
        long firstNumber = sentWrites + 1;
        sentWrites += writes.size();
        return writes.isEmpty()
                ? null
                : new Submission.Writes(
                        session.id(),
                        session.generation(),
                        firstNumber,
                        login.credentials().encoded(),
                        writes);
    }

    /** Makes every unanswered write unsent again, under its old number. */
    void rewind() {
        sentWrites = answeredWrites;
        unsent.clear();
        unanswered.forEach(this::noteIfUnsent);
    }

    void clear() {
        count(-unanswered.size(), -bytes);
        unanswered.clear();
        syncs = 0;
        unsent.clear();
    }

    private void noteIfUnsent(Request request) {
        if (request.op().isWrite() || request.op().authenticates()) {
            unsent.add(request);
        }
    }

    private void count(int moreRequests, long moreBytes) {
        bytes += moreBytes;
        intake.count(moreRequests, moreBytes);
    }
}
