package io.paddock.internal.monitor;

import io.paddock.api.replication.Role;
import java.time.Duration;
import java.util.Locale;

/**
 * Where a server stands.
 *
 * @param version ZooKeeper's form: the release that Paddock is compatible with, then its own
 * @param readOnly whether it has no leader, and serves read-only clients
 * @param nodeCount the root among them
 * @param dataBytes the lengths of all paths and data
 * @param proposals the batches of writes that this server has proposed as leader
 */
public record ServerStatus(
        String version,
        long serverId,
        Role role,
        boolean readOnly,
        Duration uptime,
        Duration inRole,
        long zxid,
        int nodeCount,
        long dataBytes,
        Sizes proposals) {
    public boolean isServing() {
        return role != Role.LOOKING || readOnly;
    }

    /** {@code standalone}, {@code leader}, {@code follower}, {@code observer}, {@code read-only} or {@code looking}. */
    public String mode() {
        return readOnly ? "read-only" : role.name().toLowerCase(Locale.ROOT);
    }

    /** The node count that ZooKeeper's tools expect, in which the root counts twice. */
    public int zooKeeperNodeCount() {
        return nodeCount + 1;
    }
}
