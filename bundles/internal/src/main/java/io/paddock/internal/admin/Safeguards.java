package io.paddock.internal.admin;

/**
 * What keeps this server's tree the same as the others', and within every voter's memory and disk.
 *
 * @param digestMismatches how often, since it started, this server has begun to differ from another
 * @param digestAlarm empty, unless members differ and no quorum can tell which are right
 * @param treeBytes an estimate of the memory that the committed tree takes
 * @param treeLimitBytes the size past which writes that grow the tree are refused
 * @param treeLimitCause whose memory or disk sets that limit
 * @param refusedWrites how many writes this server, as leader, has refused at that limit
 */
public record Safeguards(
        long digestMismatches,
        String digestAlarm,
        long treeBytes,
        long treeLimitBytes,
        String treeLimitCause,
        long refusedWrites) {}
