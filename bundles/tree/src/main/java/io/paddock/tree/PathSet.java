package io.paddock.tree;

import io.paddock.protocol.NodePath;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** An immutable, sorted set of paths. */
public final class PathSet implements Iterable<NodePath> {
    static final PathSet EMPTY = new PathSet(BTree.EMPTY, 0);

    private final BTree paths;

    private final int size;

    private PathSet(BTree paths, int size) {
        this.paths = paths;
        this.size = size;
    }

    public int size() {
        return size;
    }

    /** {@code path} must not be in the set. */
    PathSet with(NodePath path) {
        return new PathSet(paths.with(Keyed.bare(path.slice())), size + 1);
    }

    /** {@code path} must be in the set. */
    PathSet without(NodePath path) {
        return new PathSet(paths.without(path.slice()), size - 1);
    }

    /** The paths whose text begins with that of {@code prefix}, found without looking at the others. */
    public List<NodePath> startingWith(NodePath prefix) {
        List<NodePath> found = new ArrayList<>();
        paths.visitFrom(prefix.slice(), value -> {
            NodePath path = pathOf(value);
            return path.startsWith(prefix) && found.add(path);
        });
        return found;
    }

    private static NodePath pathOf(Object value) {
        return NodePath.of(Keyed.keyOf(value).toArray());
    }

    @Override
    public Iterator<NodePath> iterator() {
        return paths.iterator(PathSet::pathOf);
    }
}
