package io.paddock.tree;

/**
 * A node's children, and what it remembers of past ones.
 *
 * @param everCreated the children ever created, which is the next sequence number
 * @param pzxid the last create or delete of a child, or 0 if there was none
 */
record Family(BTree children, int size, int descendants, long everCreated, long pzxid) {
    static final Family NONE = new Family(BTree.EMPTY, 0, 0, 0, 0);

    Family withNew(Node child, long zxid) {
        return new Family(children.with(child.compact()), size + 1, descendants + 1, everCreated + 1, zxid);
    }

    Family without(long place, long zxid) {
        return new Family(children.without(place), size - 1, descendants - 1, everCreated, zxid);
    }

    /** Replaces a child that has gained {@code growth} descendants. */
    Family withChanged(long place, Node child, int growth) {
        return new Family(children.replacing(place, child.compact()), size, descendants + growth, everCreated, pzxid);
    }
}
