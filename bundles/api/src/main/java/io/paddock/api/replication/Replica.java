package io.paddock.api.replication;

import java.util.Map;
import java.util.Set;
import org.osgi.annotation.versioning.ConsumerType;

/** A running member. It drives its state machine and journal from one thread at a time, which may be one that calls {@link #submit}. */
@ConsumerType
public interface Replica extends AutoCloseable {
    /**
     * Sends opaque requests to the leader's {@link StateMachine#decide}, or drops them if there is no leader. Any thread
     * may call this, and each thread's arrays keep their order. The caller bounds the bytes that it has outstanding.
     */
    void submit(byte[] requests);

    /** Asks for one more call of {@link StateMachine#tick}, for a timer that falls between two regular ones. It is only a hint. */
    default void tickAfter(long delayNanos) {}

    /** The ensemble as this member saw it within the last second. Any thread may call this. */
    EnsembleStatus status();

    /**
     * Asks the leader to hand over to {@code serverId}, and returns at once; {@link #status} shows the outcome. Nothing
     * happens unless that server is a voter and in sync. Any thread may call this.
     */
    void transferLeadership(long serverId);

    /** Replaces the few short facts that every member's {@link #status} shows of this one. Any thread may call this. */
    void advertise(Map<String, String> facts);

    /**
     * Whether these members are a quorum of the voters. Only {@link StateMachine#tick} may ask. A replica that never says
     * so keeps its server from discarding a tree that differs from the others'.
     */
    default boolean isQuorum(Set<Long> serverIds) {
        return false;
    }

    /**
     * Hands over leadership, if it has it, and stops. It blocks until then; afterwards it calls neither the state
     * machine nor the journal.
     */
    @Override
    void close();
}
