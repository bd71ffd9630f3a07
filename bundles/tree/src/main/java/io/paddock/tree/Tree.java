package io.paddock.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.paddock.api.AclEntry;
import io.paddock.api.NodeKind;
import io.paddock.api.Permission;
import io.paddock.protocol.NodePath;
import io.paddock.wire.Slice;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The whole replicated state after one transaction: nodes and sessions. It never changes. */
public final class Tree {
    public static final NodePath CONFIG = NodePath.of("/zookeeper/config");

    private static final Set<NodePath> RESERVED =
            Set.of(NodePath.ROOT, NodePath.of("/zookeeper"), NodePath.of("/zookeeper/quota"), CONFIG);

    /** Digests are comparable only between trees of the same version. */
    public static final int DIGEST_VERSION = 1;

    /** The state before the first transaction. */
    public static final Tree INITIAL = initial();

    private final long zxid;
    final Node root;
    final SessionTable sessions;
    private final PathSet reapable;
    private final long lastSessionId;
    final Totals totals;

    /** Kept so that a tree without quotas pays nothing for them. */
    private final boolean hasQuotas;

    Tree(long zxid, Node root, BTree sessions, PathSet reapable, long lastSessionId, Totals totals) {
        this(zxid, root, SessionTable.of(sessions), reapable, lastSessionId, totals, QuotaFolder.isInUse(root));
    }

    Tree(
            long zxid,
            Node root,
            SessionTable sessions,
            PathSet reapable,
            long lastSessionId,
            Totals totals,
            boolean hasQuotas) {
        this.zxid = zxid;
        this.root = root;
        this.sessions = sessions;
        this.reapable = reapable;
        this.lastSessionId = lastSessionId;
        this.totals = totals;
        this.hasQuotas = hasQuotas;
    }

    private static Tree initial() {
        Acl readOnly = Acl.of(List.of(new AclEntry(Permission.READ.bit(), Acl.WORLD_SCHEME, Acl.WORLD_ID)));
        Node zookeeper = builtIn("zookeeper", builtIn("config").withAcl(readOnly, -1), builtIn("quota"));
        Node root = builtIn("", zookeeper);
        Totals totals = Totals.NONE;
        for (NodePath path : RESERVED) {
            totals = totals.with(path.slice(), requireNonNull(root.find(path)));
        }
        return new Tree(0, root, BTree.EMPTY, PathSet.EMPTY, 0, totals);
    }

    /** Its children count as never created, which gives the negative cversions that ZooKeeper shows. */
    private static Node builtIn(String name, Node... children) {
        byte[] content =
                Content.created(Slice.of(name.getBytes(UTF_8)), NodeKind.PERSISTENT, 0, Slice.of(new byte[0]), 0, 0);
        int descendants = Stream.of(children)
                .mapToInt(child -> 1 + child.descendantCount())
                .sum();
        return new Node(
                content,
                Acl.OPEN,
                0,
                new Family(BTree.ofSorted(List.of((Object[]) children)), children.length, descendants, 0, 0));
    }

    /** Whether {@code path} is one of the nodes that cannot be deleted. */
    public static boolean isReserved(NodePath path) {
        return path.length() <= CONFIG.length() && RESERVED.contains(path);
    }

    static boolean isReapable(NodeKind kind) {
        return kind == NodeKind.CONTAINER || kind == NodeKind.TTL;
    }

    public long zxid() {
        return zxid;
    }

    public @Nullable Node find(NodePath path) {
        return root.find(path);
    }

    public boolean hasQuotas() {
        return hasQuotas;
    }

    /** The quota that a change of the node at {@code path} counts against. */
    public @Nullable Quota quotaOver(NodePath path) {
        return hasQuotas ? QuotaFolder.quotaOver(root, path) : null;
    }

    /** The number of nodes, the root among them. */
    public int nodeCount() {
        return 1 + root.descendantCount();
    }

    /** A hash of every node and session, which equal trees share however they were made. */
    public long digest() {
        return totals.digest() + lastSessionId;
    }

    /** The lengths of all paths and data. */
    public long dataBytes() {
        return totals.dataBytes();
    }

    /** An estimate of the heap that the nodes take. It is the same on every member. */
    public long heapBytes() {
        return totals.nodeBytes() + totals.acls().bytes();
    }

    public @Nullable Session session(long id) {
        return sessions.get(id);
    }

    public Iterable<Session> sessions() {
        return () -> sessions.all().iterator(Session.class::cast);
    }

    /** The container and TTL nodes. */
    public PathSet reapable() {
        return reapable;
    }

    /** The id of the session opened last, whether or not it is still there. */
    public long lastSessionId() {
        return lastSessionId;
    }

    /** Applies what a leader decided. It checks nothing, and reads no clock or setting. */
    public Step apply(Txn txn, long txnZxid, long time) {
        var draft = new Draft(this, txnZxid, time);
        if (txn instanceof Txn.Write write) {
            for (Change change : write.changes()) {
                draft.apply(change);
            }
        }
        return draft.finish(txn);
    }
}
