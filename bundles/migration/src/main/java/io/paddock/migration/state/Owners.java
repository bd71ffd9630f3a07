package io.paddock.migration.state;

import io.paddock.api.NodeKind;
import io.paddock.tree.Node;

/** ZooKeeper keeps a node's kind, and its time to live, in the field for an ephemeral node's owner. */
public final class Owners {
    public static final long CONTAINER = Long.MIN_VALUE;

    private static final long TTL = 0xFF00_0000_0000_0000L;
    private static final long TTL_MASK = (1L << 40) - 1;

    private Owners() {}

    public static long ofTtl(long millis) {
        return TTL | millis;
    }

    public static long of(Node node) {
        return switch (node.kind()) {
            case PERSISTENT, EPHEMERAL -> node.ephemeralOwner();
            case CONTAINER -> CONTAINER;
            case TTL -> ofTtl(node.ttlMillis());
        };
    }

    /**
     * Needs no setting: a session id has the time in the bits that a TTL node leaves empty. Release 3.5.3 marked its TTL
     * nodes with the top bit alone.
     */
    public static NodeKind kindOf(long owner) {
        if (owner == 0) {
            return NodeKind.PERSISTENT;
        }
        if (owner == CONTAINER) {
            return NodeKind.CONTAINER;
        }
        long mark = owner & ~TTL_MASK;
        return mark == TTL || mark == CONTAINER ? NodeKind.TTL : NodeKind.EPHEMERAL;
    }

    static long ttlMillis(long owner) {
        return owner & TTL_MASK;
    }
}
