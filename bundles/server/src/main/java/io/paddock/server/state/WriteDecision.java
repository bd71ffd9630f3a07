package io.paddock.server.state;

import static java.util.Objects.requireNonNull;

import io.paddock.api.ErrorCode;
import io.paddock.api.Permission;
import io.paddock.api.RefusedException;
import io.paddock.api.replication.Leadership;
import io.paddock.api.replication.MembershipChange;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.protocol.WriteDecoder;
import io.paddock.protocol.WriteRequest;
import io.paddock.server.feed.Submission;
import io.paddock.server.guard.LogBudget;
import io.paddock.server.guard.TreeBudget;
import io.paddock.tree.Change;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.Txn;
import io.paddock.tree.rules.Policy;
import io.paddock.tree.rules.WriteRules;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import java.util.List;

/** Adds exactly one transaction to a batch for each write of one session that it decides. */
final class WriteDecision {
    /** About what the log holds of a write besides its body. */
    private static final int FRAMING_BYTES = 64;

    private final Batch.Builder batch;
    private final Leadership leadership;
    private final long sessionId;
    private final BatchCaller caller;
    private final Policy policy;
    private final TreeBudget budget;
    private final LogBudget log;
    private long comparisonsCharged;

    WriteDecision(
            Batch.Builder batch,
            Leadership leadership,
            long sessionId,
            BatchCaller caller,
            Policy policy,
            TreeBudget budget,
            LogBudget log) {

        this.batch = batch;
        this.leadership = leadership;
        this.sessionId = sessionId;
        this.caller = caller;
        this.policy = policy;
        this.budget = budget;
        this.log = log;
    }

    /** Returns false, and adds nothing, if a voter's log has no room for the write. */
    boolean decide(Submission.Write write) {
        try {
            return decide(decode(write), write.body().length());
        } catch (RefusedException refusal) {
            batch.add(new Txn.Failed(sessionId, refusal.code()));
            return true;
        }
    }

    void refuseForLackOfLog() {
        batch.add(new Txn.Failed(sessionId, ErrorCode.QUOTA_EXCEEDED));
        log.refused();
    }

    private static WriteRequest decode(Submission.Write write) throws RefusedException {
        try {
            return WriteDecoder.decode(write.op(), new WireReader(write.body()));
        } catch (MalformedException malformed) {
            throw new RefusedException(ErrorCode.MARSHALLING_ERROR);
        }
    }

    private boolean decide(WriteRequest request, int bodyBytes) throws RefusedException {
        if (request instanceof WriteRequest.Operation operation) {
            WriteRules rules = rules();
            return add(rules.decide(operation), rules, bodyBytes);
        } else if (request instanceof WriteRequest.Multi multi) {
            WriteRules rules = rules();
            return add(rules.decideAll(multi.operations()), rules, bodyBytes);
        } else if (request instanceof WriteRequest.Sync) {
            batch.add(new Txn.Write(sessionId, List.of()));
        } else if (request instanceof WriteRequest.CloseSession) {
            batch.add(new Txn.Closed(sessionId, SessionEnd.CLOSED));
        } else if (request instanceof WriteRequest.Reconfig reconfig) {
            reconfigure(reconfig);
        } else {
            throw new AssertionError(request);
        }
        return true;
    }

    private boolean add(Step step, WriteRules rules, int bodyBytes) {
        if (step.txn() instanceof Txn.Write write) {
            long bytes = FRAMING_BYTES + bodyBytes + rules.expansionBytes();
            if (!log.fits(bytes) && !write.changes().stream().allMatch(Change.Delete.class::isInstance)) {
                return false;
            }
            log.spend(batch.nextZxid(), bytes);
        }
        batch.add(step);
        batch.expanded(rules.expansionBytes());
        long comparisons = caller.credentials().comparisons();
        batch.worked(sessionId, comparisons - comparisonsCharged + rules.countedNodes());
        comparisonsCharged = comparisons;
        if (rules.lackedRoom()) {
            budget.refused(step.tree());
        }
        return true;
    }

    private WriteRules rules() {
        return new WriteRules(batch.tree(), batch.nextZxid(), batch.time(), sessionId, caller, policy);
    }

    private void reconfigure(WriteRequest.Reconfig request) throws RefusedException {
        if (batch.changesMembership()) {
            throw new RefusedException(ErrorCode.RECONFIG_IN_PROGRESS);
        }
        MembershipChange change = leadership.plan(
                request.joining(), request.leaving(), request.newMembers(), request.fromVersion(), batch.nextZxid());
        caller.require(
                Permission.WRITE, requireNonNull(batch.tree().find(Tree.CONFIG)).acl(), Tree.CONFIG);
        batch.add(sessionId, change);
    }
}
