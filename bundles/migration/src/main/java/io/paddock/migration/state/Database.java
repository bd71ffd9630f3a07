package io.paddock.migration.state;

import static java.util.Objects.requireNonNull;

import io.paddock.api.NodeKind;
import io.paddock.protocol.NodePath;
import io.paddock.tree.Acl;
import io.paddock.tree.Node;
import io.paddock.tree.Tree;
import io.paddock.wire.Slice;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * ZooKeeper's nodes and sessions, changed in place. A snapshot is written while transactions go on, so a node in it may
 * be newer than a transaction that is replayed. Hence no change here fails: whatever is too new is replaced, or is put
 * right by the transactions that follow.
 */
public final class Database {
    private final SortedMap<Long, Integer> sessions = new TreeMap<>(Long::compareUnsigned);

    /** By stored owner, the nodes that have one. */
    private final Map<Long, Set<Znode>> owned = new HashMap<>();

    private final Znode root;
    private int misses;

    public Database(Znode root) {
        this.root = root;
    }

    /** What ZooKeeper has before its first transaction, but for the config node, which 3.4 lacks. */
    public static Database initial() {
        var database = new Database(builtIn(""));
        database.addIfMissing("/zookeeper");
        database.addIfMissing("/zookeeper/quota");
        return database;
    }

    private static Znode builtIn(String path) {
        return Znode.created(NodePath.of(path).slice(), Slice.of(new byte[0]), Acl.OPEN, 0, 0, 0);
    }

    /** Adds the nodes that every tree must have. They count as never created. */
    public void addBuiltIns() {
        addIfMissing("/zookeeper");
        addIfMissing("/zookeeper/quota");
        Znode config = addIfMissing(Tree.CONFIG.toString());
        if (config != null) {
            Node model = requireNonNull(Tree.INITIAL.find(Tree.CONFIG));
            config.setAcl(model.acl(), model.aclVersion());
        }
    }

    private @Nullable Znode addIfMissing(String text) {
        NodePath path = NodePath.of(text);
        if (find(path) != null) {
            return null;
        }
        Znode node = builtIn(text);
        requireNonNull(find(path.parent())).family().add(node);
        return node;
    }

    /** Timeouts, by session id. A change to the map is a change to this. */
    public SortedMap<Long, Integer> sessions() {
        return sessions;
    }

    /** How many changes found their node missing, or its name taken. */
    public int misses() {
        return misses;
    }

    public void load(Znode parent, Znode child) {
        parent.family().load(child);
        index(child);
    }

    /** {@code parentEverCreated} is -1 in the oldest logs, which do not record it. */
    public void create(NodePath path, Znode node, int parentEverCreated, long zxid) {
        Znode parent = present(path.parent());
        if (parent == null) {
            return;
        }
        boolean replaced = parent.family().remove(node);
        misses += replaced ? 1 : 0;
        parent.family().add(node);
        parent.countChild(
                parentEverCreated == -1 ? parent.everCreated() + (replaced ? 0 : 1) : parentEverCreated, zxid);
        index(node);
    }

    public void delete(NodePath path, long zxid) {
        Znode parent = present(path.parent());
        Znode node = present(path);
        if (parent != null) {
            parent.childrenChanged(zxid);
            if (node != null) {
                parent.family().remove(node);
                owned.computeIfPresent(
                        node.owner(), (owner, nodes) -> nodes.remove(node) && nodes.isEmpty() ? null : nodes);
            }
        }
    }

    /** The node that a transaction changes, if it is there. */
    @Nullable
    public Znode present(NodePath path) {
        Znode node = find(path);
        misses += node == null ? 1 : 0;
        return node;
    }

    /** Returns the number of nodes that went with it. */
    public int closeSession(long id, long zxid) {
        sessions.remove(id);
        int deleted = 0;
        for (Znode node : Objects.requireNonNullElse(owned.remove(id), Set.<Znode>of())) {
            NodePath path = NodePath.of(node.path().toArray());
            if (node.equals(find(path))) {
                delete(path, zxid);
                deleted++;
            }
        }
        return deleted;
    }

    /** Deletes the ephemerals that have no session, as ZooKeeper does at its start, and returns their number. */
    public int deleteOrphans(long zxid) {
        int deleted = 0;
        for (long owner : List.copyOf(owned.keySet())) {
            if (!sessions.containsKey(owner) && Owners.kindOf(owner) == NodeKind.EPHEMERAL) {
                deleted += closeSession(owner, zxid);
            }
        }
        return deleted;
    }

    /** Visits the nodes depth first, and siblings by name. A path may be deeper than the stack. */
    void forEach(Consumer<Znode> visitor) {
        forEach(NodePath.ROOT, visitor);
    }

    /** The same, for the subtree at {@code top}, if there is one. */
    void forEach(NodePath top, Consumer<Znode> visitor) {
        Deque<Iterator<Znode>> levels = new ArrayDeque<>();
        levels.push(Stream.ofNullable(find(top)).iterator());
        while (!levels.isEmpty()) {
            Iterator<Znode> siblings = levels.element();
            if (siblings.hasNext()) {
                visit(siblings.next(), visitor, levels);
            } else {
                levels.pop();
            }
        }
    }

    /** Adds up a term of every node. Each level's families are sorted and summed on all cores, since clients are waiting. */
    long sum(ToLongFunction<Znode> term) {
        long total = term.applyAsLong(root);
        List<Children> families = Stream.ofNullable(root.children).toList();
        while (!families.isEmpty()) {
            List<Share> shares = families.parallelStream()
                    .map(family -> Share.of(family, term))
                    .toList();
            total += shares.stream().mapToLong(Share::sum).sum();
            families = shares.stream().flatMap(share -> share.below().stream()).toList();
        }
        return total;
    }

    private record Share(long sum, List<Children> below) {
        static Share of(Children family, ToLongFunction<Znode> term) {
            long sum = 0;
            List<Children> below = new ArrayList<>();
            for (Znode node : family.inOrder()) {
                if (!node.deleted) {
                    sum += term.applyAsLong(node);
                    if (node.children != null) {
                        below.add(node.children);
                    }
                }
            }
            return new Share(sum, below);
        }
    }

    private static void visit(Znode node, Consumer<Znode> visitor, Deque<Iterator<Znode>> levels) {
        if (!node.deleted) {
            visitor.accept(node);
            if (node.children != null) {
                levels.push(node.children.inOrder().iterator());
            }
        }
    }

    private void index(Znode node) {
        if (node.owner() != 0) {
            owned.computeIfAbsent(node.owner(), owner -> new HashSet<>()).add(node);
        }
    }

    private @Nullable Znode find(NodePath path) {
        Znode node = root;
        for (int start = 1; node != null && start < path.length(); ) {
            int end = path.segmentEnd(start);
            node = node.children == null
                    ? null
                    : node.children.get(Znode.named(new Slice(path.slice().array(), start, end - start)));
            start = end + 1;
        }
        return node;
    }
}
