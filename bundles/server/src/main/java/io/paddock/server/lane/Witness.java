package io.paddock.server.lane;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.api.acl.Peer;
import io.paddock.internal.transport.Limit;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.WriteDecoder;
import io.paddock.protocol.WriteRequest;
import io.paddock.server.acl.Login;
import io.paddock.server.audit.AuditTrail;
import io.paddock.tree.Change;
import io.paddock.tree.Effect;
import io.paddock.tree.Quota;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.Txn;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts one connection's writes on record. The leader decides them, but only this server knows the client. */
final class Witness {
    private final LaneTools tools;
    private final Object client;
    private final Peer peer;
    private final Login login;

    Witness(LaneTools tools, Object client, Peer peer, Login login) {
        this.tools = tools;
        this.client = client;
        this.peer = peer;
        this.login = login;
    }

    void saw(Request write, Step step) {
        Txn txn = step.txn();
        if (txn instanceof Txn.Failed failed) {
            explain(write, failed.code(), 0, step.tree());
        } else if (txn instanceof Txn.MultiFailed failed) {
            explain(write, failed.code(), failed.index(), step.tree());
        } else if (step.tree().hasQuotas() && tools.limiter().limits().enforcesQuotas()) {
            warnOfSoftQuota(step);
        }
        AuditTrail trail = tools.auditTrail();
        if (trail.isKept()) {
            WriteRequest request = decode(write);
            if (request != null) {
                trail.wrote(request, step, login.credentials(), peer);
            }
        }
    }

    /** The protocol has no codes for limits, so the request is looked at again. */
    private void explain(Request write, ErrorCode code, int index, Tree tree) {
        if (code != ErrorCode.BAD_ARGUMENTS && code != ErrorCode.INVALID_ACL && code != ErrorCode.QUOTA_EXCEEDED) {
            return;
        }
        WriteRequest request = decode(write);
        WriteRequest refused =
                request instanceof WriteRequest.Multi multi ? multi.operations().get(index) : request;
        if (code == ErrorCode.QUOTA_EXCEEDED) {
            // The operations before it in a multi have been undone, but may have used up the room.
            explainQuota(refused, tree, index + 1, write.body().length());
        } else if (refused instanceof WriteRequest.Create create) {
            if (code == ErrorCode.INVALID_ACL) {
                explainAcl(create.acl());
            } else if (create.path().depth() > tools.limiter().get(Limit.PATH_DEPTH)) {
                tools.limiter().refused(Limit.PATH_DEPTH, client, "its create is refused");
            }
        } else if (refused instanceof WriteRequest.SetAcl set && code == ErrorCode.INVALID_ACL) {
            explainAcl(set.acl());
        }
    }

    /** A full tree gives the same code, and is the leader's to report. */
    private void explainQuota(@Nullable WriteRequest refused, Tree tree, int mostNodes, int mostBytes) {
        NodePath path = refused instanceof WriteRequest.Create create
                ? create.path()
                : refused instanceof WriteRequest.SetData set ? set.path() : null;
        Quota quota = path == null ? null : tree.quotaOver(path);
        if (quota != null && quota.forbids(mostNodes, mostBytes)) {
            tools.limiter().overQuota(Limit.HARD_QUOTA, client, quota);
        }
    }

    private void warnOfSoftQuota(Step step) {
        for (Effect effect : step.effects()) {
            Change change = effect.change();
            Quota quota = change instanceof Change.Create || change instanceof Change.SetData
                    ? step.tree().quotaOver(change.path())
                    : null;
            if (quota != null && quota.isAboveSoftLimit()) {
                tools.limiter().overQuota(Limit.SOFT_QUOTA, client, quota);
                return;
            }
        }
    }

    private void explainAcl(List<AclEntry> acl) {
        long entries = acl.stream()
                .distinct()
                .mapToLong(entry -> entry.scheme().equals("auth") ? login.identityCount() : 1)
                .sum();
        if (entries > tools.limiter().get(Limit.ACL_ENTRIES)) {
            tools.limiter().refused(Limit.ACL_ENTRIES, client, "its ACL is refused");
        }
    }

    private static @Nullable WriteRequest decode(Request write) {
        try {
            return WriteDecoder.decode(write.op(), new WireReader(write.body()));
        } catch (MalformedException reportedElsewhere) {
            return null;
        }
    }
}
