package io.paddock.tree;

import io.paddock.api.NodeKind;
import io.paddock.api.replication.Snapshot;
import io.paddock.protocol.NodePath;
import io.paddock.wire.MalformedException;
import io.paddock.wire.Slice;
import io.paddock.wire.WireReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds a tree in linear time from the records of a {@link TreeWalk}, and refuses ones that do not add up. */
final class TreeLoader implements Snapshot.Builder {
    private record Header(long zxid, long lastSessionId, int nodeCount, byte @Nullable [] membership) {}

    /** A node that may get more children. */
    private static final class Open {
        final byte[] key;
        final Node node;
        final List<Object> children = new ArrayList<>();
        int descendants;

        Open(byte[] key, Node node) {
            this.key = key;
            this.node = node;
        }

        void adopt(Node child) {
            children.add(child.compact());
            descendants += 1 + child.descendantCount();
        }

        Node close() {
            Family past = node.family();
            return children.isEmpty()
                    ? node
                    : node.with(new Family(
                            BTree.ofSorted(children), children.size(), descendants, past.everCreated(), past.pzxid()));
        }
    }

    private final Map<Long, Session> sessions = new LinkedHashMap<>();
    private final Deque<Open> open = new ArrayDeque<>();

    /** The node of {@link #lastKey}. Most have no children, and so are never opened. */
    private @Nullable Node last;

    private @Nullable Header header;
    private PathSet reapable = PathSet.EMPTY;
    private Totals totals = Totals.NONE;
    private byte[] lastKey = {};

    /** Begins with the path of the last node, and so with those of its ancestors. */
    private byte[] path = {NodePath.SEPARATOR};

    @Override
    public void add(byte[] key, byte[] value) {
        var in = new WireReader(value);
        if (key.length > 0 && key[0] == TreeSnapshot.NODE) {
            int nameStart = nameStart(key);
            addNode(key, nameStart, readNode(new Slice(key, nameStart, key.length - nameStart), in));
            return;
        }
        advanceTo(key);
        switch (key[0]) {
            case TreeSnapshot.HEADER ->
                header = new Header(in.readLong(), in.readLong(), in.readInt(), in.readNullableBytes());
            case TreeSnapshot.SESSION -> {
                long id = new WireReader(key, 1, key.length - 1).readLong();
                addSession(Session.read(id, in));
            }
            default -> throw new MalformedException("a snapshot has a record of unknown type " + key[0]);
        }
    }

    @Override
    public Snapshot build() {
        if (header == null) {
            throw new MalformedException("a snapshot lacks its header");
        }
        Tree tree = tree(header.zxid(), header.lastSessionId());
        require(tree.nodeCount() == header.nodeCount(), "the number of nodes is not the header's");
        return new TreeSnapshot(tree, header.membership());
    }

    Tree tree(long zxid, long lastSessionId) {
        require(!open.isEmpty(), "the root is missing");
        settleLast(0);
        closeDownTo(1);
        BTree sorted = BTree.ofSorted(new ArrayList<>(sessions.values()));
        Node root = close(open.getFirst());
        return new Tree(zxid, root, sorted, reapable, lastSessionId, totals);
    }

    void addSession(Session session) {
        sessions.put(session.id(), session);
        totals = totals.withDigestMovedBy(Hashes.ofSession(session));
    }

    void addNode(byte[] key, int nameStart, Node node) {
        int parentLength = nameStart - 1;
        settleLast(parentLength);
        advanceTo(key);
        if (key.length == 1) {
            open.addFirst(new Open(key, node));
        } else {
            require(!open.isEmpty() && parentLength > 0, "a node has no parent");
            closeDownTo(parentLength);
            byte[] parentKey = open.getFirst().key;
            require(Arrays.equals(parentKey, 0, parentKey.length, key, 0, parentLength), "a node has no parent");
            last = node;
        }
        extendPath(key, nameStart);
        Slice nodePath = pathOf(key);
        totals = totals.with(nodePath, node);
        index(nodePath, node);
    }

    /** Opens the last node if the next may be its child, and else hands it to its parent. */
    private void settleLast(int nextParentLength) {
        if (last != null && lastKey.length == nextParentLength) {
            open.addFirst(new Open(lastKey, last));
        } else if (last != null) {
            open.getFirst().adopt(last);
        }
        last = null;
    }

    private void advanceTo(byte[] key) {
        require(Arrays.compareUnsigned(lastKey, key) < 0, "records are out of order");
        lastKey = key;
    }

    private static int nameStart(byte[] key) {
        int nameStart = key.length;
        while (nameStart > 1 && key[nameStart - 1] != 0) {
            nameStart--;
        }
        return nameStart;
    }

    private static Node readNode(Slice name, WireReader in) {
        if (in.readBoolean()) {
            return Node.expand(Content.restored(name, in.readRaw(in.remaining())));
        }
        int aclVersion = in.readInt();
        var past = new Family(BTree.EMPTY, 0, 0, in.readLong(), in.readLong());
        Acl acl = Acl.read(in);
        return new Node(
                Content.restored(name, in.readRaw(in.remaining())),
                acl,
                aclVersion,
                past.equals(Family.NONE) ? Family.NONE : past);
    }

    /** Hands each open node with a longer key to its parent. */
    private void closeDownTo(int keyLength) {
        while (open.getFirst().key.length > keyLength) {
            Node done = close(open.removeFirst());
            open.getFirst().adopt(done);
        }
    }

    private Node close(Open parent) {
        Node closed = parent.close();
        if (closed != parent.node) {
            totals = totals.replacing(pathOf(parent.key), parent.node, closed);
        }
        return closed;
    }

    private void index(Slice nodePath, Node node) {
        if (node.kind() == NodeKind.EPHEMERAL) {
            Session owner = sessions.get(node.ephemeralOwner());
            if (owner == null) {
                throw new MalformedException("in a snapshot, an ephemeral node has no session");
            }
            sessions.put(owner.id(), owner.with(owner.ephemerals().with(NodePath.of(nodePath.toArray()))));
        } else if (Tree.isReapable(node.kind())) {
            reapable = reapable.with(NodePath.of(nodePath.toArray()));
        }
    }

    private void extendPath(byte[] key, int nameStart) {
        if (path.length < key.length) {
            path = Arrays.copyOf(path, 2 * key.length);
        }
        if (key.length > 1) {
            path[nameStart - 2] = NodePath.SEPARATOR;
            System.arraycopy(key, nameStart, path, nameStart - 1, key.length - nameStart);
        }
    }

    /** For the last node or an ancestor of it, and only until the next node. */
    private Slice pathOf(byte[] key) {
        return new Slice(path, 0, Math.max(1, key.length - 1));
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new MalformedException("in a snapshot, " + problem);
        }
    }
}
