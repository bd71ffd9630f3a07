package io.paddock.internal.storage;

import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/** Takes over the data that another kind of server has left in the data directories. */
@ConsumerType
public interface Importer {
    /**
     * Follows each recovery, before a replica starts. It may replace the history and the standing, and then marks the
     * standing as {@linkplain Standing#isImported imported}.
     *
     * @return the journal to go on with, which closes {@code journal} when it is closed
     * @throws IOException with a message for the operator
     */
    Journal adopt(StateMachine machine, Journal journal) throws IOException;
}
