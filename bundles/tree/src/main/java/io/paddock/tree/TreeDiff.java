package io.paddock.tree;

import static java.util.Objects.requireNonNull;

import io.paddock.api.replication.Snapshot.Difference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Finds the records in which two snapshots differ, in key order. Trees that descend from one another share all that did
 * not change, and what they share is passed over unread, so the cost follows the changes and not the size.
 */
final class TreeDiff {
    /** Two generations of one node's children, and how much of the key that node takes up. */
    private record Level(Pairs children, int parentKeyLength) {}

    private final Consumer<Difference> out;
    private final Records records = new Records();
    /** Not the call stack, because a path may be deeper than that. */
    private final Deque<Level> levels = new ArrayDeque<>();

    private byte[] key = {TreeSnapshot.NODE};

    TreeDiff(Consumer<Difference> out) {
        this.out = out;
    }

    void compare(TreeSnapshot earlier, TreeSnapshot later) {
        report(Records.headerKey(), records.header(earlier), records.header(later));
        for (var sessions = new Pairs(
                        earlier.tree().sessions.all(), later.tree().sessions.all());
                sessions.advance(); ) {
            byte[] sessionKey = Records.keyOf((Session) sessions.either());
            report(sessionKey, sessionRecord(sessions.before), sessionRecord(sessions.after));
        }
        compareNodes(earlier.tree().root, later.tree().root);
        while (!levels.isEmpty()) {
            Level level = levels.getFirst();
            Pairs children = level.children();
            if (children.advance()) {
                key = Records.childKey(key, level.parentKeyLength(), Keyed.keyOf(children.either()));
                compareNodes(children.before, children.after);
            } else {
                levels.removeFirst();
            }
        }
    }

    private void compareNodes(@Nullable Object before, @Nullable Object after) {
        report(key, nodeRecord(before), nodeRecord(after));
        levels.addFirst(new Level(new Pairs(childrenOf(before), childrenOf(after)), key.length));
    }

    private static BTree childrenOf(@Nullable Object stored) {
        return stored instanceof Node node ? node.family().children() : BTree.EMPTY;
    }

    private byte @Nullable [] nodeRecord(@Nullable Object stored) {
        return stored == null ? null : records.valueOf(Node.expand(stored));
    }

    private byte @Nullable [] sessionRecord(@Nullable Object session) {
        return session == null ? null : records.valueOf((Session) session);
    }

    /** A node is also copied when only something below it has changed. */
    private void report(byte[] recordKey, byte @Nullable [] before, byte @Nullable [] after) {
        if (!Arrays.equals(before, after)) {
            out.accept(new Difference(recordKey, before, after));
        }
    }

    /** Steps through the keys for which two B-trees do not hold the very same value. */
    private static final class Pairs {
        /** What is left of each tree, in order: values, and pages that are not opened yet. */
        private final Deque<Object> earlier = new ArrayDeque<>();

        private final Deque<Object> later = new ArrayDeque<>();

        @Nullable
        Object before;

        @Nullable
        Object after;

        Pairs(BTree earlierTree, BTree laterTree) {
            earlier.add(earlierTree);
            later.add(laterTree);
        }

        @SuppressWarnings("ReferenceEquality") // Sharing is the very thing to find.
        boolean advance() {
            while (!earlier.isEmpty() || !later.isEmpty()) {
                Object left = earlier.peekFirst();
                Object right = later.peekFirst();
                if (left == right) {
                    earlier.removeFirst();
                    later.removeFirst();
                } else if (left instanceof BTree || right instanceof BTree) {
                    // The lower page may be shared with one inside the higher.
                    open(heightOf(left) >= heightOf(right) ? earlier : later);
                } else {
                    int order = left == null ? 1 : right == null ? -1 : Keyed.compare(left, right);
                    before = order <= 0 ? earlier.removeFirst() : null;
                    after = order >= 0 ? later.removeFirst() : null;
                    return true;
                }
            }
            return false;
        }

        Object either() {
            return after != null ? after : requireNonNull(before);
        }

        private static void open(Deque<Object> side) {
            ((BTree) side.removeFirst()).pushSlots(side);
        }

        private static int heightOf(@Nullable Object pageOrValue) {
            return pageOrValue instanceof BTree page ? page.height() : 0;
        }
    }
}
