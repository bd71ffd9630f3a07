package io.paddock.tree;

import io.paddock.protocol.NodePath;
import org.jspecify.annotations.Nullable;

/**
 * The way from a tree's root to the node being worked on. Moving to another path keeps what the two have in common, and
 * the nodes above a replaced one are copied only when the trail leaves it. So a write finds its node once, and writes
 * under one parent copy its ancestors once. Loops walk it, because a path may be deeper than the stack.
 */
final class Trail {
    private static final class Stop {
        final @Nullable Stop parent;
        final long placeInParent;
        final int pathLength;
        Node node;

        /** The version of {@link #node} that the parent has. */
        Node settled;

        Stop(@Nullable Stop parent, long placeInParent, int pathLength, Node node) {
            this.parent = parent;
            this.placeInParent = placeInParent;
            this.pathLength = pathLength;
            this.node = node;
            this.settled = node;
        }

        void settleIn(Stop above) {
            if (node != settled) {
                int growth = node.descendantCount() - settled.descendantCount();
                above.node = above.node.with(above.node.family().withChanged(placeInParent, node, growth));
                settled = node;
            }
        }
    }

    private Stop last;

    /** Begins with the path of {@link #last}. */
    private NodePath heading = NodePath.ROOT;

    Trail(Node root) {
        last = new Stop(null, 0, 0, root);
    }

    /** Returns the node at {@code path}. If there is none, the trail ends at some other. */
    @Nullable
    Node moveTo(NodePath path) {
        retreatTo(path.commonAncestorLength(heading));
        heading = path;
        if (path.isRoot()) {
            return last.node;
        }
        if (!path.isAbsolute()) {
            return null;
        }
        while (last.pathLength < path.length()) {
            int start = last.pathLength + 1;
            int end = path.segmentEnd(start);
            BTree children = last.node.family().children();
            long place = children.locate(path.slice().array(), start, end);
            if (place < 0) {
                return null;
            }
            last = new Stop(last, place, end, Node.expand(children.at(place)));
        }
        return last.node;
    }

    /** Replaces the node that {@link #moveTo} has just returned. */
    void replace(Node node) {
        last.node = node;
    }

    /** The root with every replacement so far. The trail stays where it is. */
    Node root() {
        Stop stop = last;
        for (; stop.parent != null; stop = stop.parent) {
            stop.settleIn(stop.parent);
        }
        return stop.node;
    }

    private void retreatTo(int pathLength) {
        for (; last.parent != null && last.pathLength > pathLength; last = last.parent) {
            last.settleIn(last.parent);
        }
    }
}
