package io.paddock.server.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.MembershipChange;
import io.paddock.tree.Change;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.Txn;
import io.paddock.tree.TxnCodec;
import io.paddock.wire.Slice;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entry of the log, with the steps that it makes. Its payload is the leader's time, then the transactions. */
record Batch(Entry entry, long time, List<Step> steps) {
    private static final Txn NOTHING = new Txn.Write(Txn.NO_SESSION, List.of());

    static Batch replay(Entry entry, Tree base) {
        if (entry.previous() != base.zxid()) {
            throw new IllegalStateException("entry " + Zxid.toString(entry.first()) + " follows "
                    + Zxid.toString(entry.previous()) + ", but the history ends at " + Zxid.toString(base.zxid()));
        }
        if (entry.payload().length == 0) {
            return new Batch(entry, 0, List.of(base.apply(NOTHING, entry.last(), 0)));
        }
        var in = new WireReader(entry.payload());
        long time = in.readLong();
        List<Step> steps = new ArrayList<>();
        Tree tree = base;
        for (long zxid = entry.first(); zxid <= entry.last(); zxid++) {
            Step step = tree.apply(TxnCodec.read(in), zxid, time);
            steps.add(step);
            tree = step.tree();
        }
        return new Batch(entry, time, steps);
    }

    Tree tree() {
        return steps.get(steps.size() - 1).tree();
    }

    /** The leader's next batch, as it is being decided. */
    static final class Builder {
        private static final int MAX_EXPANSION_BYTES = 8 << 20;

        /** Some milliseconds of ACL checks or of counting nodes. */
        private static final int MAX_WORK_PER_SESSION = 100_000;

        private static final int USUAL_WORK = 100;

        private final Map<Long, Long> workBySession = new HashMap<>();
        private final long previous;
        private final long firstZxid;
        private final long maxZxid;
        private final long time;
        private final List<Step> steps = new ArrayList<>();

        private final WireWriter payload;
        private Tree tree;
        private long expansionBytes;
        private boolean takesSessionAway;
        private byte @Nullable [] membership;

        /** {@code scratch} is the builder's until {@link #build}. */
        Builder(Tree base, long firstZxid, long maxZxid, long time, WireWriter scratch) {
            this.payload = scratch.clear().writeLong(time);
            this.previous = base.zxid();
            this.firstZxid = firstZxid;
            this.maxZxid = maxZxid;
            this.time = time;
            this.tree = base;
        }

        /** The state after everything decided so far. */
        Tree tree() {
            return tree;
        }

        long time() {
            return time;
        }

        long nextZxid() {
            return firstZxid + steps.size();
        }

        boolean isFull() {
            return nextZxid() > maxZxid;
        }

        /** Whether there is room for another write that is larger as a transaction than as a request. */
        boolean mayExpand() {
            return expansionBytes < MAX_EXPANSION_BYTES;
        }

        void expanded(long bytes) {
            expansionBytes += bytes;
        }

        /** Whether the session's further writes must leave this batch to the others. */
        boolean hasHadItsShare(long sessionId) {
            return !workBySession.isEmpty() && workBySession.getOrDefault(sessionId, 0L) > MAX_WORK_PER_SESSION;
        }

        /** Notes what a write cost, if that was well above the usual. */
        void worked(long sessionId, long work) {
            if (work > USUAL_WORK) {
                workBySession.merge(sessionId, work, Long::sum);
            }
        }

        boolean changesMembership() {
            return membership != null;
        }

        boolean takesSessionAway() {
            return takesSessionAway;
        }

        void add(Step step) {
            takesSessionAway |= step.txn() instanceof Txn.Resumed || step.txn() instanceof Txn.Closed;
            steps.add(step);
            tree = step.tree();
            TxnCodec.write(payload, step.txn());
        }

        void add(Txn txn) {
            add(tree.apply(txn, nextZxid(), time));
        }

        void add(long sessionId, MembershipChange change) {
            membership = change.record();
            // ZooKeeper leaves this node's version at -1; its mzxid is the version of the membership.
            add(new Txn.Write(
                    sessionId,
                    List.of(new Change.SetData(
                            Tree.CONFIG, Slice.of(change.published().getBytes(UTF_8)), -1))));
        }

        @Nullable
        Batch build() {
            if (steps.isEmpty()) {
                return null;
            }

            return new Batch(new Entry(previous, firstZxid, tree.zxid(), membership, payload.toArray()), time, steps);
        }
    }
}
