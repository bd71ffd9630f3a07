package io.paddock.api.replication;

import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/** The service that makes a server a member of its ensemble. */
@ConsumerType
public interface Replication {
    /**
     * Starts a replica on the history that {@code machine} and {@code journal} share. An earlier replica may have used
     * both, and left calls to the journal that are not durable yet.
     *
     * @throws IOException with a message for the operator
     */
    Replica start(StateMachine machine, Journal journal) throws IOException;
}
