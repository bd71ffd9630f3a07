package io.paddock.api.reaping;

import io.paddock.api.Stat;

/**
 * A container or TTL node that has no children.
 *
 * @param ttlMillis 0 for a container
 * @param idleSinceMillis when this leader first saw the node as it is now
 */
public record Candidate(String path, Stat stat, long ttlMillis, long idleSinceMillis) {
    public boolean everHadChildren() {
        return stat.pzxid() != stat.czxid() || stat.cversion() != 0;
    }
}
