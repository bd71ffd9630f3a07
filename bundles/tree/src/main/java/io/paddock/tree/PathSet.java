package io.paddock.tree;

import io.paddock.protocol.NodePath;
import java.util.Iterator;

/** An immutable, sorted set of paths. */
public final class PathSet implements Iterable<NodePath> {
    static final PathSet EMPTY = new PathSet(BTree.EMPTY);

    private final BTree paths;

    private PathSet(BTree paths) {
        this.paths = paths;
    }

    PathSet with(NodePath path) {
        return new PathSet(paths.with(Keyed.pack(path.slice(), 0)));
    }

    PathSet without(NodePath path) {
        return new PathSet(paths.without(path.slice()));
    }

    @Override
    public Iterator<NodePath> iterator() {
        return paths.iterator(value -> NodePath.of(Keyed.keyOf(value).toArray()));
    }
}
