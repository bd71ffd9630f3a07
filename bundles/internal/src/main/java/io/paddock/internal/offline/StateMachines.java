package io.paddock.internal.offline;

import io.paddock.api.replication.StateMachine;
import org.osgi.annotation.versioning.ProviderType;

/** Makes state machines that no client and no quorum is attached to. */
@ProviderType
public interface StateMachines {
    /** One in the state before the first transaction. */
    StateMachine create();
}
