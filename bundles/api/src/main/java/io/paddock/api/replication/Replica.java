package io.paddock.api.replication;

import org.osgi.annotation.versioning.ConsumerType;

/** A running member. It drives its state machine and journal from one thread of its own. */
@ConsumerType
public interface Replica extends AutoCloseable {
    /**
     * Sends opaque requests to the leader's {@link StateMachine#decide}, or drops them if there is no leader. Any thread
     * may call this, and each thread's arrays keep their order. The caller bounds the bytes that it has outstanding.
     */
    void submit(byte[] requests);

    /**
     * Hands over leadership, if it has it, and stops. It blocks until then; afterwards it calls neither the state
     * machine nor the journal.
     */
    @Override
    void close();
}
