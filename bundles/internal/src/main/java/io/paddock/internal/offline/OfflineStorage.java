package io.paddock.internal.offline;

import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import io.paddock.internal.storage.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * A server's data in whichever providers hold it, while this process has not opened it through {@link Storage}. Each
 * exception has a message for the operator.
 */
@ProviderType
public interface OfflineStorage {
    /** {@code dataDir}, and then {@code dataLogDir} if that is another directory. */
    List<Path> directories();

    /** Throws unless the providers that the settings name are installed. */
    void requireProviders() throws IOException;

    /** Whether a server has started on these directories, or a {@link #seed} has finished. */
    boolean holdsData() throws IOException;

    /**
     * Opens the data, and changes nothing on disk.
     *
     * @param serverRuns whether a server may be changing it. The reader then stops where the log ended at this call, and
     *     a purge or a resync can make it fail although nothing is damaged
     * @throws IOException also if there is no data
     */
    Reader reader(boolean serverRuns, Progress progress) throws IOException;

    /**
     * Makes {@code snapshot} the whole history of directories that hold no data. After a crash they hold all of it, or
     * {@link #holdsData} is false and the call can be repeated.
     *
     * @throws IOException also if they hold data, or a server uses them
     */
    void seed(Snapshot snapshot, Standing standing, Progress progress) throws IOException;

    /** The data, open for reading. */
    @ProviderType
    interface Reader extends Closeable {
        /**
         * Recovers {@code machine}, which is new, as {@link Storage#open} would. The end of the log is left in
         * {@link StateMachine#uncommitted}. After a crash it may hold acknowledged writes.
         */
        Contents recover(StateMachine machine) throws IOException;

        /** Shows every sound entry that the log keeps, oldest first, also those that a snapshot covers. */
        void readLog(Consumer<Entry> visitor) throws IOException;

        /** Reads every kept snapshot and the whole log, and describes the damage, which a start may not meet. */
        List<String> findDamage(StateMachines machines) throws IOException;
    }

    /**
     * What a recovery found besides the state.
     *
     * @param summary what was read, in words
     */
    record Contents(Standing standing, String snapshotStore, String transactionLog, String summary) {}
}
