package io.paddock.tree;

import io.paddock.internal.QuotaFigures;
import io.paddock.protocol.NodePath;
import io.paddock.wire.Slice;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the nodes under {@code /zookeeper/quota}, which are all that there is to a quota. They are part of the tree, so
 * every member has the same usage, whatever its settings.
 */
final class QuotaFolder {
    private static final NodePath FOLDER = NodePath.of(QuotaFigures.FOLDER);
    private static final NodePath INSIDE = NodePath.of(QuotaFigures.FOLDER + "/");
    private static final NodePath LIMITS = NodePath.of(QuotaFigures.LIMITS_NODE);
    private static final NodePath USAGE = NodePath.of(QuotaFigures.USAGE_NODE);

    /** Figures are read at each write, and real ones are a tenth as long. */
    private static final int LONGEST_TEXT = 1024;

    /** The node that stands for {@code subject} in the folder. It has a usage node. */
    record Entry(NodePath subject, Node node) {
        NodePath usagePath() {
            return NodePath.of(QuotaFigures.FOLDER + subject + "/" + QuotaFigures.USAGE_NODE);
        }

        QuotaFigures usage() {
            return figures(USAGE);
        }

        Quota quota() {
            return new Quota(subject, figures(LIMITS), usage());
        }

        private QuotaFigures figures(NodePath name) {
            Node holder = node.child(name, 0, name.length());
            Slice text = holder == null ? null : holder.data();
            return text == null || text.length() > LONGEST_TEXT ? QuotaFigures.NONE : QuotaFigures.parse(text.toText());
        }
    }

    private QuotaFolder() {}

    static boolean isInUse(Node root) {
        Node folder = root.find(FOLDER);
        return folder != null && folder.childCount() > 0;
    }

    static boolean contains(NodePath path) {
        return path.startsWith(INSIDE);
    }

    /** The quota at {@code path}, or else the nearest above it. */
    static @Nullable Entry over(Node root, NodePath path) {
        Node nearest = null;
        int nearestEnd = 0;
        Node node = contains(path) ? null : root.find(FOLDER);
        for (int start = 1; node != null && start < path.length(); ) {
            int end = path.segmentEnd(start);
            node = node.child(path, start, end);
            if (node != null && node.hasChild(USAGE.slice())) {
                nearest = node;
                nearestEnd = end;
            }
            start = end + 1;
        }
        if (nearest == null) {
            return null;
        }
        NodePath subject = NodePath.of(Arrays.copyOf(path.slice().array(), nearestEnd));
        return includesFolder(subject) ? null : new Entry(subject, nearest);
    }

    static @Nullable Quota quotaOver(Node root, NodePath path) {
        Entry entry = over(root, path);
        return entry == null ? null : entry.quota();
    }

    /** The subtree whose usage the node at {@code path} in the folder holds; null if it is no usage node. */
    static @Nullable NodePath subjectOf(NodePath path) {
        String text = path.toString();
        String suffix = "/" + QuotaFigures.USAGE_NODE;
        return text.endsWith(suffix)
                ? NodePath.of(text.substring(FOLDER.length(), text.length() - suffix.length()))
                : null;
    }

    /** Counts a subtree node by node, in a loop, because it may be deeper than the stack. */
    static QuotaFigures measure(@Nullable Node top) {
        if (top == null) {
            return QuotaFigures.usage(0, 0);
        }
        long bytes = Content.dataLength(top.packed);
        Deque<Node> parents = new ArrayDeque<>(List.of(top));
        while (!parents.isEmpty()) {
            for (Object child : parents.removeLast().family().children()) {
                bytes += Content.dataLength(Keyed.packedOf(child));
                if (child instanceof Node parent && parent.childCount() > 0) {
                    parents.add(parent);
                }
            }
        }
        return QuotaFigures.usage(1L + top.descendantCount(), bytes);
    }

    /** Such a quota would have to count its own figures. */
    private static boolean includesFolder(NodePath subject) {
        return subject.equals(FOLDER) || subject.equals(FOLDER.parent());
    }
}
