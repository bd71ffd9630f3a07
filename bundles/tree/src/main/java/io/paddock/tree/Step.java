package io.paddock.tree;

import java.util.List;

/** A transaction, the tree that it made, and what it did on the way. */
public record Step(Txn txn, Tree tree, List<Effect> effects) {}
