package io.paddock.api.replication;

import org.jspecify.annotations.Nullable;

/**
 * The unit of replication: the transactions {@code first} to {@code last} of one epoch, as the leader batched them.
 * Every log holds the same entries, so commits, truncations and snapshots all fall on an entry's {@code last}.
 *
 * @param previous the {@code last} of the entry before, or 0
 * @param membership the quorum's own record of a new membership, if this entry changes it
 * @param payload the state machine's bytes; if empty, the entry takes one zxid and changes no node
 */
public record Entry(long previous, long first, long last, byte @Nullable [] membership, byte[] payload) {}
