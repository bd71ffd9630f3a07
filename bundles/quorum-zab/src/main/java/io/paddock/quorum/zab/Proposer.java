package io.paddock.quorum.zab;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Leadership;
import io.paddock.api.replication.MembershipChange;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the requests that have gathered at a leader into entries, as fast as the quorum and its own disk take them. */
final class Proposer {
    private record Waiting(byte[] requests, @Nullable Learner from) {}

    /** An entry of this size is worth its messages and its syncs, however many others are under way. */
    private static final int WORTH_AN_ENTRY_BYTES = 16 << 10;

    private final Leading leading;
    private final Node node;
    private final long maxZxid;
    private final ArrayDeque<Waiting> waiting = new ArrayDeque<>();
    private long nextZxid;
    private long durable = -1;
    private long undurableBytes;
    private long waitingBytes;

    Proposer(Leading leading, long epoch) {
        this.leading = leading;
        this.node = leading.node;
        this.nextZxid = Zxid.of(epoch, node.limits.firstCounter());
        this.maxZxid = Zxid.of(epoch, Zxid.LAST_COUNTER);
    }

    /** What is on the leader's own disk under its epoch, or -1 until the epoch is. */
    long durable() {
        return durable;
    }

    long nextZxid() {
        return nextZxid;
    }

    boolean isExhausted() {
        return nextZxid > maxZxid;
    }

    void enqueue(byte[] requests, @Nullable Learner from) {
        waiting.add(new Waiting(requests, from));
        waitingBytes += requests.length;
    }

    void forget(Learner learner) {
        waiting.removeIf(each -> each.from() == learner);
        waitingBytes =
                waiting.stream().mapToLong(each -> each.requests().length).sum();
    }

    boolean canDecide() {
        return !waiting.isEmpty()
                && !isExhausted()
                && !isGathering()
                && Math.max(node.history.uncommittedBytes(), undurableBytes) < node.limits.window();
    }

    /**
     * A few requests wait for the newest entry to reach this disk or be committed, and go together. They would have waited
     * for its sync anyway, and an entry costs every member far more than a request does.
     */
    private boolean isGathering() {
        return node.history.last() > Math.max(durable, node.history.committed())
                && waitingBytes < Math.min(WORTH_AN_ENTRY_BYTES, node.limits.batch());
    }

    void decide(Leadership leadership) {
        List<byte[]> batch = new ArrayList<>();
        long bytes = 0;
        while (!waiting.isEmpty() && bytes < node.limits.batch()) {
            Waiting next = waiting.remove();
            batch.add(next.requests());
            bytes += next.requests().length;
            if (next.from() != null) {
                next.from().repay(next.requests().length);
            }
        }
        waitingBytes -= bytes;
        Entry entry = node.machine.decide(batch, nextZxid, maxZxid, leadership);
        if (entry != null) {
            propose(entry);
        }
    }

    void announce(MembershipChange change) {
        propose(node.machine.announce(change, nextZxid));
    }

    /** Proposes an entry that changes nothing, to put the commit point on every disk. */
    void recordCommitPoint() {
        var entry = new Entry(node.history.last(), nextZxid, nextZxid, null, new byte[0]);
        node.machine.accept(entry);
        propose(entry);
    }

    private void propose(Entry entry) {
        if (entry.first() != nextZxid || entry.last() > maxZxid) {
            throw new IllegalStateException("the state machine made entry " + Zxid.toString(entry.first()) + " to "
                    + Zxid.toString(entry.last()) + " when asked for " + Zxid.toString(nextZxid));
        }
        nextZxid = entry.last() + 1;
        node.history.append(entry);
        awaitDisk(History.sizeOf(entry));
    }

    /** Counts the history so far as the leader's own acknowledgement, once it is on disk. */
    void awaitDisk(long newBytes) {
        long last = node.history.last();
        undurableBytes += newBytes;
        leading.whenDurable(() -> {
            durable = last;
            undurableBytes -= newBytes;
        });
    }
}
