package io.paddock.tree.rules;

import io.paddock.api.ErrorCode;
import io.paddock.api.NodeKind;
import io.paddock.api.Permission;
import io.paddock.api.RefusedException;
import io.paddock.protocol.CreateMode;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.OpCode;
import io.paddock.protocol.WriteRequest;
import io.paddock.protocol.WriteRequest.Operation;
import io.paddock.tree.Acl;
import io.paddock.tree.Change;
import io.paddock.tree.Draft;
import io.paddock.tree.Node;
import io.paddock.tree.Quota;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.Txn;
import io.paddock.wire.Slice;
import java.util.ArrayList;
import java.util.List;

/** Decides one write against one tree. Within each operation the first failed check wins, so their order is the protocol. */
public final class WriteRules {
    private static final long MAX_TTL_MILLIS = (1L << 40) - 1;

    /** A multi could otherwise have a large subtree counted for a new quota thousands of times. */
    private static final long MAX_COUNTED_NODES = 5_000_000;

    private final Tree base;
    private final long zxid;
    private final long time;
    private final long sessionId;
    private final Caller caller;
    private final Policy policy;
    private final Draft draft;
    private final AclResolver acls;
    private boolean lackedRoom;

    public WriteRules(Tree base, long zxid, long time, long sessionId, Caller caller, Policy policy) {
        this.base = base;
        this.zxid = zxid;
        this.time = time;
        this.sessionId = sessionId;
        this.caller = caller;
        this.policy = policy;
        this.draft = new Draft(base, zxid, time);
        this.acls = new AclResolver(caller, policy.maxAclEntries());
    }

    public Step decide(Operation operation) {
        try {
            return draft.finish(new Txn.Write(sessionId, List.of(perform(operation))));
        } catch (RefusedException refusal) {
            return base.apply(new Txn.Failed(sessionId, refusal.code()), zxid, time);
        }
    }

    public Step decideAll(List<Operation> operations) {
        List<Change> changes = new ArrayList<>(operations.size());
        try {
            for (Operation operation : operations) {
                changes.add(perform(operation));
            }
            return draft.finish(new Txn.Write(sessionId, changes));
        } catch (RefusedException refusal) {
            return base.apply(
                    new Txn.MultiFailed(sessionId, refusal.code(), changes.size(), operations.size()), zxid, time);
        }
    }

    /** How much the {@code auth} entries of the write have added to its size. */
    public long expansionBytes() {
        return acls.expansionBytes();
    }

    /** How many nodes have been visited to fill in new quotas. */
    public long countedNodes() {
        return draft.countedNodes();
    }

    /** Whether the write was refused because the tree is full. */
    public boolean lackedRoom() {
        return lackedRoom;
    }

    private Change perform(Operation operation) throws RefusedException {
        require(draft.countedNodes() <= MAX_COUNTED_NODES, ErrorCode.QUOTA_EXCEEDED);
        Change change = check(operation);
        draft.apply(change);
        lackedRoom = draft.outgrows(base, policy.maxTreeBytes());
        require(!lackedRoom, ErrorCode.QUOTA_EXCEEDED);
        return change;
    }

    private Change check(Operation operation) throws RefusedException {
        if (operation instanceof WriteRequest.SetData set) {
            Node node = accessible(valid(set.path()), Permission.WRITE);
            requireQuota(set.path(), 0, Slice.lengthOf(set.data()) - node.dataLength());
            return new Change.SetData(set.path(), set.data(), nextVersion(set.version(), node.version()));
        }
        if (operation instanceof WriteRequest.Create create) {
            return create(create);
        }
        if (operation instanceof WriteRequest.Delete delete) {
            return delete(delete);
        }
        if (operation instanceof WriteRequest.SetAcl set) {
            NodePath path = valid(set.path());
            Acl acl = acls.resolve(set.acl());
            Node node = accessible(path, Permission.ADMIN);
            return new Change.SetAcl(path, acl, nextVersion(set.version(), node.aclVersion()));
        }
        if (operation instanceof WriteRequest.Check check) {
            Node node = accessible(valid(check.path()), Permission.READ);
            requireVersion(check.version(), node.version());
            return new Change.Check(check.path());
        }
        throw new AssertionError(operation);
    }

    private Change create(WriteRequest.Create create) throws RefusedException {
        CreateMode mode = checkedMode(create);
        NodePath parentPath = parentOf(create.path());
        Acl acl = acls.resolve(create.acl());
        Node parent = accessible(parentPath, Permission.CREATE);
        NodePath path = valid(mode.isSequential() ? create.path().withSequence(parent.nextSequence()) : create.path());
        // Most paths are too short to be too deep, and need no counting.
        require(
                path.length() <= policy.maxPathDepth() || path.depth() <= policy.maxPathDepth(),
                ErrorCode.BAD_ARGUMENTS);
        require(!path.isRoot() && !parent.hasChild(path.name()), ErrorCode.NODE_EXISTS);
        require(parent.kind() != NodeKind.EPHEMERAL, ErrorCode.NO_CHILDREN_FOR_EPHEMERALS);
        requireQuota(path, 1, Slice.lengthOf(create.data()));
        NodeKind kind = kindOf(create.op(), mode);
        long life = switch (kind) {
            case EPHEMERAL -> sessionId;
            case TTL -> create.ttlMillis();
            case PERSISTENT, CONTAINER -> 0;
        };
        return new Change.Create(path, create.data(), acl, kind, life, create.op() != OpCode.CREATE);
    }

    /** The draft holds every earlier write, committed or not, so nothing in flight can overshoot. */
    private void requireQuota(NodePath path, int moreNodes, int moreBytes) throws RefusedException {
        Quota quota = policy.enforcesQuotas() ? draft.quotaOver(path) : null;
        require(quota == null || !quota.forbids(moreNodes, moreBytes), ErrorCode.QUOTA_EXCEEDED);
    }

    private CreateMode checkedMode(WriteRequest.Create create) throws RefusedException {
        CreateMode mode = create.mode();
        if (mode == null) {
            throw new RefusedException(ErrorCode.BAD_ARGUMENTS);
        }
        if (mode.kind() == NodeKind.TTL) {
            require(policy.allowsTtlNodes(), ErrorCode.UNIMPLEMENTED);
            require(create.ttlMillis() > 0 && create.ttlMillis() <= MAX_TTL_MILLIS, ErrorCode.BAD_ARGUMENTS);
        } else {
            require(create.op() != OpCode.CREATE_TTL, ErrorCode.BAD_ARGUMENTS);
        }
        require(mode.kind() != NodeKind.EPHEMERAL || policy.allowsEphemerals(), ErrorCode.EPHEMERAL_ON_LOCAL_SESSION);
        return mode;
    }

    /** The opcode, not the flag, makes a container. */
    private static NodeKind kindOf(OpCode op, CreateMode mode) {
        if (op == OpCode.CREATE_CONTAINER) {
            return NodeKind.CONTAINER;
        }
        return mode == CreateMode.CONTAINER ? NodeKind.PERSISTENT : mode.kind();
    }

    private Change delete(WriteRequest.Delete delete) throws RefusedException {
        NodePath path = delete.path();
        require(!Tree.isReserved(path), ErrorCode.BAD_ARGUMENTS);
        accessible(parentOf(path), Permission.DELETE);
        Node node = existing(path);
        requireVersion(delete.version(), node.version());
        require(node.childCount() == 0, ErrorCode.NOT_EMPTY);
        return new Change.Delete(path);
    }

    private Node accessible(NodePath path, Permission permission) throws RefusedException {
        Node node = existing(path);
        caller.require(permission, node.acl(), path);
        return node;
    }

    private Node existing(NodePath path) throws RefusedException {
        Node node = draft.find(path);
        if (node == null) {
            throw new RefusedException(ErrorCode.NO_NODE);
        }
        return node;
    }

    private static NodePath parentOf(NodePath path) throws RefusedException {
        require(path.hasParent() && !path.containsNul(), ErrorCode.BAD_ARGUMENTS);
        return path.parent();
    }

    private static NodePath valid(NodePath path) throws RefusedException {
        require(path.isValid(), ErrorCode.BAD_ARGUMENTS);
        return path;
    }

    /** A version that wraps round skips -1, which would make the next conditional write unconditional. */
    private static int nextVersion(int expected, int current) throws RefusedException {
        requireVersion(expected, current);
        return current + 1 == WriteRequest.ANY_VERSION ? 0 : current + 1;
    }

    private static void requireVersion(int expected, int current) throws RefusedException {
        require(expected == WriteRequest.ANY_VERSION || expected == current, ErrorCode.BAD_VERSION);
    }

    private static void require(boolean condition, ErrorCode otherwise) throws RefusedException {
        if (!condition) {
            throw new RefusedException(otherwise);
        }
    }
}
