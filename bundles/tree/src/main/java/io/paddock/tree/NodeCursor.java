package io.paddock.tree;

import io.paddock.protocol.NodePath;
import io.paddock.wire.Slice;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;

/** Steps through a tree's nodes with their paths, depth first. */
public final class NodeCursor {
    /** Siblings still to visit, and the length of their parent's path. */
    private record Level(Iterator<Object> siblings, int parentLength) {}

    private final Deque<Level> levels = new ArrayDeque<>();
    private final byte separator;
    private Node node;
    private byte[] path = {};
    private int length = -1;

    public NodeCursor(Tree tree) {
        this(tree, NodePath.SEPARATOR);
    }

    NodeCursor(Tree tree, byte separator) {
        this.node = tree.root;
        this.separator = separator;
    }

    boolean hasNext() {
        return length < 0 || node.childCount() > 0 || !levels.isEmpty();
    }

    /** Moves to the next node, which at first is the root. Returns false if there is none. */
    public boolean next() {
        if (length < 0) {
            length = 0;
            return true;
        }
        if (node.childCount() > 0) {
            levels.push(new Level(node.family().children().iterator(), length));
        }
        Level level = levels.peek();
        if (level == null) {
            return false;
        }
        node = Node.expand(level.siblings().next());
        if (!level.siblings().hasNext()) {
            levels.pop();
        }
        Slice name = Keyed.keyOf(node);
        length = level.parentLength() + 1 + name.length();
        if (path.length < length) {
            path = Arrays.copyOf(path, 2 * length);
        }
        path[level.parentLength()] = separator;
        System.arraycopy(name.array(), name.offset(), path, level.parentLength() + 1, name.length());
        return true;
    }

    public Node node() {
        return node;
    }

    /** Empty for the root. It holds until the next move. */
    public Slice path() {
        return new Slice(path, 0, length);
    }
}
