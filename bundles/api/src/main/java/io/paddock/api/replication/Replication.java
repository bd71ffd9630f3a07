package io.paddock.api.replication;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** The service that makes a server a member of its ensemble. */
@ConsumerType
public interface Replication {
    /**
     * Starts a replica on the history that {@code machine} and {@code journal} share. An earlier replica may have used
     * both, and left calls to the journal that are not durable yet.
     *
     * @throws IOException if the settings do not let it start, with a message for the operator
     */
    Replica start(StateMachine machine, Journal journal) throws IOException;

    /** Where this member's own lines in the settings have it listen, for peers and for clients. It looks up names. */
    default List<InetSocketAddress> ownAddresses() {
        return List.of();
    }

    /**
     * Whether a member whose data is damaged has others to fetch it from.
     *
     * @param membership the newest {@link Entry#membership} that could still be read
     */
    default boolean hasOtherVoters(byte @Nullable [] membership) {
        return false;
    }
}
