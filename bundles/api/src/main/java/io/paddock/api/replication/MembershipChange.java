package io.paddock.api.replication;

/**
 * A new membership, about to be proposed.
 *
 * @param record the quorum's own form, for {@link Entry#membership}
 * @param published the text for {@code /zookeeper/config}
 */
public record MembershipChange(byte[] record, String published) {}
