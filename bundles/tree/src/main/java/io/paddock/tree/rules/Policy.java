package io.paddock.tree.rules;

/** The leader's settings that bear on a decision. */
public record Policy(boolean allowsTtlNodes, boolean allowsEphemerals) {}
