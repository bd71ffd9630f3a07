package io.paddock.server.state;

import io.paddock.api.replication.Leadership;
import io.paddock.api.replication.Role;
import io.paddock.internal.transport.Limit;
import io.paddock.protocol.OpCode;
import io.paddock.server.acl.Credentials;
import io.paddock.server.acl.SchemePendingException;
import io.paddock.server.acl.Schemes;
import io.paddock.server.context.Context;
import io.paddock.server.context.ServerSettings;
import io.paddock.server.feed.Feed;
import io.paddock.server.feed.Submission;
import io.paddock.server.guard.LogBudget;
import io.paddock.server.guard.TreeBudget;
import io.paddock.server.limits.Limits;
import io.paddock.tree.Change;
import io.paddock.tree.Node;
import io.paddock.tree.Session;
import io.paddock.tree.Txn;
import io.paddock.tree.rules.Policy;
import io.paddock.wire.WireReader;
import java.util.List;

/**
 * On the leader, turns submissions into transactions. Servers send again whatever is unanswered, so a submission that is
 * a repeat, is out of turn or comes from a superseded connection is dropped without an answer: its sender learns all it
 * needs from the commits.
 */
final class Decider {

    private static final long SESSION_NUMBER_MASK = (1L << Session.SERVER_ID_SHIFT) - 1;
    private static final int SESSION_TIME_SHIFT = 16;

    private final Context context;
    private final Feed feed;
    private final Schemes schemes;
    private final TreeBudget budget;
    private final LogBudget log;
    private final HeldWrites held;

    Decider(Context context, Feed feed, Schemes schemes, TreeBudget budget, LogBudget log) {
        this.context = context;
        this.feed = feed;
        this.schemes = schemes;
        this.budget = budget;
        this.log = log;
        this.held = new HeldWrites(context.clock());
    }

    boolean hasWaiting() {
        return !held.isEmpty();
    }

    void dropWaiting() {
        held.clear();
    }

    void decide(List<byte[]> requests, Batch.Builder batch, Leadership leadership) {
        if (hasWaiting()) {
            held.retry(batch, writes -> tryWrites(writes, batch, leadership));
        }
        for (byte[] request : requests) {
            var in = new WireReader(request);
            while (in.hasRemaining() && !batch.isFull()) {
                decide(Submission.read(in), batch, leadership);
            }
        }
    }

    private void decide(Submission submission, Batch.Builder batch, Leadership leadership) {
        if (submission instanceof Submission.Writes writes) {
            if (held.hasAnyOf(writes.sessionId()) || !tryWrites(writes, batch, leadership)) {
                held.add(writes);
            }
        } else if (submission instanceof Submission.Open open) {
            batch.add(new Txn.Opened(
                    nextSessionId(open.attachment().serverId(), batch), open.password(), open.attachment()));
        } else if (submission instanceof Submission.Resume resume) {
            resume(resume, batch);
        } else if (submission instanceof Submission.End end) {
            Session session = batch.tree().session(end.sessionId());
            if (session != null && session.generation() == end.generation()) {
                batch.add(new Txn.Closed(session.id(), end.why()));
            }
        } else if (submission instanceof Submission.Reap reap) {
            Node node = batch.tree().find(reap.path());
            if (node != null && Submission.Reap.of(reap.path(), node.stat()).equals(reap)) {
                batch.add(new Txn.Write(Txn.NO_SESSION, List.of(new Change.Delete(reap.path()))));
            }
        } else {
            throw new AssertionError(submission);
        }
    }

    /** Ids look like ZooKeeper's, the server and then the time, but only ever rise, whatever the clock does. */
    private static long nextSessionId(long serverId, Batch.Builder batch) {
        long afterLast = (batch.tree().lastSessionId() & SESSION_NUMBER_MASK) + 1;
        return (serverId << Session.SERVER_ID_SHIFT)
                | Math.max(afterLast, (batch.time() << SESSION_TIME_SHIFT) & SESSION_NUMBER_MASK);
    }

    private static void resume(Submission.Resume resume, Batch.Builder batch) {
        Session session = batch.tree().session(resume.sessionId());
        if (session == null || !session.hasPassword(resume.password())) {
            batch.add(new Txn.NotResumed(resume.attachment().token()));
        } else if (!session.attachment().equals(resume.attachment())) {
            batch.add(new Txn.Resumed(session.id(), resume.attachment()));
        }
    }

    private Policy policy() {
        ServerSettings settings = context.settings();
        Limits limits = context.limiter().limits();
        // ZooKeeper has local sessions only in an ensemble.
        return new Policy(
                settings.allowsTtlNodes(),
                !settings.refusesEphemerals() || feed.situation().role() == Role.STANDALONE,
                budget.limitBytes(),
                limits.enforcesQuotas(),
                limits.get(Limit.ACL_ENTRIES),
                limits.get(Limit.PATH_DEPTH));
    }

    /** Returns false if some of the writes must wait. */
    private boolean tryWrites(Submission.Writes run, Batch.Builder batch, Leadership leadership) {
        Session session = batch.tree().session(run.sessionId());
        if (session == null
                || session.generation() != run.generation()
                || run.firstNumber() > session.lastWrite() + 1) {
            return true;
        }
        var caller = new BatchCaller(Credentials.forOneMoment(schemes, context.clock(), run.identities()), batch);
        var decision = new WriteDecision(batch, leadership, session.id(), caller, policy(), budget, log);
        try {
            for (long next = session.lastWrite() + 1 - run.firstNumber();
                    next < run.writes().size() && !batch.isFull();
                    next++) {
                if (batch.hasHadItsShare(session.id())) {
                    return false;
                }
                Submission.Write write = run.writes().get((int) next);
                if (!decision.decide(write)) {
                    if (held.waitForRoom(session)) {
                        return false;
                    }
                    decision.refuseForLackOfLog();
                }
                if (write.op() == OpCode.CLOSE_SESSION) {
                    break;
                }
            }
            return true;
        } catch (SchemePendingException | BatchCaller.NoRoomException notNow) {
            return false;
        }
    }
}
