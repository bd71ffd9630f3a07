package io.paddock.tree;

import io.paddock.api.NodeKind;
import io.paddock.protocol.NodePath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One transaction in the making. Abandoning it undoes everything, since the tree it started from is untouched. */
public final class Draft {
    private final long zxid;
    private final long time;
    private final List<Effect> effects = new ArrayList<>(1);

    private final Trail trail;
    private SessionTable sessions;
    private PathSet reapable;
    private long lastSessionId;
    private Totals totals;
    private boolean hasQuotas;
    private long countedNodes;

    public Draft(Tree base, long zxid, long time) {
        this.zxid = zxid;
        this.time = time;
        this.trail = new Trail(base.root);
        this.sessions = base.sessions;
        this.reapable = base.reapable();
        this.lastSessionId = base.lastSessionId();
        this.totals = base.totals;
        this.hasQuotas = base.hasQuotas();
    }

    /** Looks a node up, seeing the changes so far. */
    public @Nullable Node find(NodePath path) {
        return trail.moveTo(path);
    }

    /** Whether the changes so far have added paths, data or ACLs to {@code base}, and taken it past {@code heapBytes}. */
    public boolean outgrows(Tree base, long heapBytes) {
        long aclBytes = totals.acls().bytes();
        return totals.nodeBytes() + aclBytes > heapBytes
                && (totals.dataBytes() > base.dataBytes()
                        || aclBytes > base.totals.acls().bytes());
    }

    /** The quota that a change of the node at {@code path} counts against, seeing the changes so far. */
    public @Nullable Quota quotaOver(NodePath path) {
        return hasQuotas ? QuotaFolder.quotaOver(trail.root(), path) : null;
    }

    /** How many nodes have been visited to fill in new quotas. */
    public long countedNodes() {
        return countedNodes;
    }

    /** Makes a change that the rules have allowed. */
    public void apply(Change change) {
        NodePath path = change.path();
        if (change instanceof Change.SetData set) {
            Node old = reach(path);
            update(change, old, old.withData(set.data(), set.version(), zxid, time));
            account(path, 0, set.dataLength() - old.dataLength());
        } else if (change instanceof Change.Create create) {
            create(create);
        } else if (change instanceof Change.Delete) {
            unindex(path, delete(change));
        } else if (change instanceof Change.SetAcl set) {
            Node old = reach(path);
            update(change, old, old.withAcl(set.acl(), set.version()));
        } else if (change instanceof Change.Check) {
            effects.add(new Effect(change, reach(path), null, false));
        } else {
            throw new AssertionError(change);
        }
    }

    /** Applies what {@code txn} does to its session. A write's changes must have been applied already. */
    public Step finish(Txn txn) {
        long id = txn.sessionId();
        if (txn instanceof Txn.Opened opened) {
            enter(Session.opened(id, opened.password(), opened.attachment(), zxid));
            lastSessionId = id;
        } else if (txn instanceof Txn.Resumed resumed) {
            enter(leave(id).resumed(resumed.attachment(), zxid));
        } else if (txn instanceof Txn.Closed) {
            session(id).ephemerals().forEach(path -> delete(new Change.Delete(path)));
            leave(id);
        } else if (id != Txn.NO_SESSION) {
            sessions = sessions.with(session(id).afterWrite());
            totals = totals.withDigestMovedBy(Hashes.ofWriteBy(id));
        }
        return new Step(
                txn, new Tree(zxid, trail.root(), sessions, reapable, lastSessionId, totals, hasQuotas), effects);
    }

    private void enter(Session session) {
        sessions = sessions.with(session);
        totals = totals.withDigestMovedBy(Hashes.ofSession(session));
    }

    private Session leave(long id) {
        Session session = session(id);
        sessions = sessions.without(id);
        totals = totals.withDigestMovedBy(-Hashes.ofSession(session));
        return session;
    }

    private void update(Change change, Node reached, Node updated) {
        replace(change.path(), reached, updated);
        effects.add(new Effect(change, updated, null, false));
    }

    /** Replaces the node that {@link #reach} has just returned. */
    private void replace(NodePath path, Node reached, Node updated) {
        trail.replace(updated);
        totals = totals.replacing(path.slice(), reached, updated);
    }

    /** Brings a quota's usage node up to date. As in ZooKeeper, that moves no version and fires no watch. */
    private void account(NodePath changed, int moreNodes, int moreBytes) {
        if (moreNodes != 0 && QuotaFolder.contains(changed)) {
            hasQuotas = QuotaFolder.isInUse(trail.root());
        }
        UsageUpdate update = hasQuotas ? UsageUpdate.after(trail.root(), changed, moreNodes, moreBytes) : null;
        if (update != null) {
            Node usage = reach(update.path());
            replace(update.path(), usage, usage.rewritten(update.text()));
            countedNodes += update.countedNodes();
        }
    }

    private void create(Change.Create create) {
        NodePath path = create.path();
        byte[] content = Content.created(path.name(), create.kind(), create.life(), create.data(), zxid, time);
        var node = new Node(content, create.acl(), 0, Family.NONE);
        NodePath parentPath = path.parent();
        Node parent = reach(parentPath);
        changeFamily(parentPath, parent, parent.family().withNew(node, zxid), create, node);
        totals = totals.with(path.slice(), node);
        account(path, 1, node.dataLength());
        if (create.kind() == NodeKind.EPHEMERAL) {
            Session owner = session(create.life());
            sessions = sessions.with(owner.with(owner.ephemerals().with(path)));
        } else if (Tree.isReapable(create.kind())) {
            reapable = reapable.with(path);
        }
    }

    private Node delete(Change change) {
        NodePath path = change.path();
        NodePath parentPath = path.parent();
        Node parent = reach(parentPath);
        BTree children = parent.family().children();
        long place = children.locate(path.name());
        if (place < 0) {
            throw missing(path);
        }
        Node node = Node.expand(children.at(place));
        changeFamily(parentPath, parent, parent.family().without(place, zxid), change, node);
        totals = totals.without(path.slice(), node);
        account(path, -1, -node.dataLength());
        return node;
    }

    private void changeFamily(NodePath parentPath, Node parent, Family family, Change change, Node child) {
        replace(parentPath, parent, parent.with(family));
        effects.add(new Effect(change, child, parent.acl(), Tree.isReapable(parent.kind())));
    }

    private void unindex(NodePath path, Node deleted) {
        if (deleted.kind() == NodeKind.EPHEMERAL) {
            Session owner = session(deleted.ephemeralOwner());
            sessions = sessions.with(owner.with(owner.ephemerals().without(path)));
        } else if (Tree.isReapable(deleted.kind())) {
            reapable = reapable.without(path);
        }
    }

    private Session session(long id) {
        Session session = sessions.get(id);
        if (session == null) {
            throw new IllegalStateException("a transaction names the missing session " + Session.describe(id));
        }
        return session;
    }

    private Node reach(NodePath path) {
        Node node = trail.moveTo(path);
        if (node == null) {
            throw missing(path);
        }
        return node;
    }

    private static IllegalStateException missing(NodePath path) {
        return new IllegalStateException("a transaction names the missing node " + path);
    }
}
