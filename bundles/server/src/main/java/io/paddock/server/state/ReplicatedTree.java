package io.paddock.server.state;

import static java.util.Objects.requireNonNull;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Leadership;
import io.paddock.api.replication.MembershipChange;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.StateMachine;
import io.paddock.server.acl.Schemes;
import io.paddock.server.context.Context;
import io.paddock.server.feed.Feed;
import io.paddock.server.feed.Submission;
import io.paddock.server.guard.DigestMarks;
import io.paddock.server.guard.LogBudget;
import io.paddock.server.guard.TreeBudget;
import io.paddock.server.session.AbandonedSessions;
import io.paddock.server.session.EndedSessions;
import io.paddock.server.session.Lease;
import io.paddock.server.session.OwnedSessions;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.TreeSnapshot;
import io.paddock.tree.Txn;
import io.paddock.wire.WireWriter;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The committed tree, and the newer ones that the log's uncommitted entries lead to. Every member applies an entry when it
 * is proposed, so a commit only has to publish it.
 */
public final class ReplicatedTree implements StateMachine {

    private final Context context;
    private final Feed feed;

    private final OwnedSessions owned;
    private final Reaping reaping;
    private final MemberAddress memberAddress;
    private final EndedSessions ended;
    private final DigestMarks marks;
    private final ReplicaMeter meter;
    private final Runnable onTick;
    private final AbandonedSessions abandoned;
    private final Decider decider;
    private final Alarm alarm;
    private final Deque<Batch> uncommitted = new ArrayDeque<>();
    private final WireWriter scratch = new WireWriter();

    private volatile TreeSnapshot committed = new TreeSnapshot(Tree.INITIAL, null);

    /** The last entry of this server's own deciding that moves or ends a session. */
    private long takenAwayAt;

    public ReplicatedTree(
            Context context,
            Feed feed,
            Schemes schemes,
            OwnedSessions owned,
            EndedSessions ended,
            Reaping reaping,
            MemberAddress memberAddress,
            TreeBudget budget,
            LogBudget logBudget,
            DigestMarks marks,
            Runnable onTick) {
        this.marks = marks;
        this.meter = new ReplicaMeter(context.clock());
        this.context = context;
        this.feed = feed;
        this.ended = ended;
        this.onTick = onTick;
        this.owned = owned;
        this.reaping = reaping;
        this.memberAddress = memberAddress;
        this.abandoned = new AbandonedSessions(context);
        this.decider = new Decider(context, feed, schemes, budget, logBudget);
        this.alarm = new Alarm(context);
    }

    public ReplicaMeter meter() {
        return meter;
    }

    @Override
    public TreeSnapshot snapshot() {
        return committed;
    }

    @Override
    public List<Entry> uncommitted() {
        return uncommitted.stream().map(Batch::entry).toList();
    }

    @Override
    public Snapshot.Builder snapshotBuilder() {
        return TreeSnapshot.builder();
    }

    @Override
    public void restore(Snapshot snapshot) {
        uncommitted.clear();
        marks.clear();
        meter.restored();
        committed = (TreeSnapshot) snapshot;
        feed.founded(committed.membership() != null);
        feed.restored(committed.tree());
    }

    @Override
    public @Nullable Entry decide(List<byte[]> requests, long firstZxid, long maxZxid, Leadership leadership) {
        var batch =
                new Batch.Builder(newest(), firstZxid, maxZxid, context.clock().millis(), scratch);
        decider.decide(requests, batch, leadership);
        if (decider.hasWaiting()) {
            // With no other request, only a tick brings the next attempt.
            alarm.ringIn(Alarm.PAUSE_NANOS);
        }
        return propose(batch);
    }

    @Override
    public Entry announce(MembershipChange change, long zxid) {
        var batch = new Batch.Builder(newest(), zxid, zxid, context.clock().millis(), scratch);
        batch.add(Txn.NO_SESSION, change);
        return requireNonNull(propose(batch));
    }

    private @Nullable Entry propose(Batch.Builder builder) {
        Batch batch = builder.build();
        if (batch == null) {
            return null;
        }
        uncommitted.add(batch);
        if (builder.takesSessionAway()) {
            takenAwayAt = batch.entry().last();
        }
        meter.proposed(batch);
        return batch.entry();
    }

    @Override
    public void accept(Entry entry) {
        uncommitted.add(Batch.replay(entry, newest()));
    }

    @Override
    public void commit(long zxid) {
        while (!uncommitted.isEmpty() && uncommitted.getFirst().entry().last() <= zxid) {
            Batch batch = uncommitted.removeFirst();
            Tree before = committed.tree();
            byte[] membership = batch.entry().membership();
            committed = new TreeSnapshot(batch.tree(), membership == null ? committed.membership() : membership);
            marks.committed(batch.tree(), batch.time());
            if (membership != null) {
                feed.founded(true);
            }
            // Timers first: a lane looks for a session's timer as soon as it sees the session.
            for (Step step : batch.steps()) {
                follow(before, step);
                before = step.tree();
            }
            feed.committed(batch.steps());
            meter.committed(batch);
        }
        alarm.ringIn(reaping.nanosUntilDue());
    }

    private void follow(Tree before, Step step) {
        Txn txn = step.txn();
        if (txn instanceof Txn.Opened || txn instanceof Txn.Resumed) {
            owned.follow(txn.sessionId(), step.tree());
            abandoned.noteOwner(requireNonNull(step.tree().session(txn.sessionId())));
        } else if (txn instanceof Txn.Closed closed) {
            owned.follow(txn.sessionId(), step.tree());
            // Recovery and catch-up pass endings that are old news.
            if (hasLeader()) {
                ended.add(
                        requireNonNull(before.session(txn.sessionId())),
                        closed.why(),
                        context.clock().millis());
            }
        }
        reaping.follow(before, step);
    }

    @Override
    public void truncateAfter(long zxid) {
        if (zxid < committed.zxid()) {
            throw new IllegalStateException("asked to cut the history at " + Zxid.toString(zxid) + ", but "
                    + Zxid.toString(committed.zxid()) + " is committed");
        }
        while (newest().zxid() > zxid) {
            uncommitted.removeLast();
        }
    }

    @Override
    public void assigned(long serverId, @Nullable InetSocketAddress clientAddress) {
        context.assign(serverId);
        meter.started();
        memberAddress.set(clientAddress);
    }

    @Override
    public void roleChanged(Role role) {
        meter.roleChanged(role);
        decider.dropWaiting();
        reaping.stop();
        if (role != Role.LOOKING) {
            owned.restartAll(committed.tree());
            abandoned.noteOwners(committed.tree());
        }
        feed.roleChanged(role, context.clock().nanos());
    }

    @Override
    public void inTouch(long sentNanos) {
        feed.renewed(sentNanos, context.clock().nanos());
    }

    @Override
    public boolean isTakingSessionAway() {
        return takenAwayAt > committed.zxid();
    }

    @Override
    public long shortestLeaseNanos() {
        return Lease.nanosFor(context.settings().minSessionMillis());
    }

    @Override
    public void tick(@Nullable Leadership leadership) {
        onTick.run();
        // A replica may find its role before it is connected, and what fell due meanwhile would be lost.
        if (!hasLeader() || context.replica().isEmpty()) {
            return;
        }
        alarm.ticked();
        List<Submission> due = new ArrayList<>(owned.due());
        // Busy sessions fall due all the time, only to be found alive.
        alarm.ringIn(Math.max(Alarm.PAUSE_NANOS, owned.nanosUntilDue()));
        if (leadership != null) {
            due.addAll(abandoned.due(newest(), leadership, feed.situation().inTouchNanos()));
            due.addAll(reaping.due(committed.tree()));
            alarm.ringIn(reaping.nanosUntilDue());
        }
        // Even an empty submission brings a decision round, in which waiting writes are tried again.
        if (!due.isEmpty() || decider.hasWaiting()) {
            context.submit(Submission.encode(due));
        }
    }

    private boolean hasLeader() {
        return feed.situation().role() != Role.LOOKING;
    }

    private Tree newest() {
        return uncommitted.isEmpty() ? committed.tree() : uncommitted.getLast().tree();
    }
}
