package io.paddock.api.replication;

import java.io.IOException;
import org.osgi.annotation.versioning.ProviderType;

/** The service that opens a member's data directory. */
@ProviderType
public interface Storage {
    /**
     * Recovers {@code machine}, which is new: restores the newest snapshot, has it accept the log after that, and commits
     * up to the recorded commit point. From then on the journal checkpoints {@link StateMachine#snapshot} by itself.
     *
     * @throws IOException with a message for the operator that names the file, the cause and the remedy
     */
    Journal open(StateMachine machine) throws IOException;
}
