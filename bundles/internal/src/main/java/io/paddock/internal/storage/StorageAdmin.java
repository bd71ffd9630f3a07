package io.paddock.internal.storage;

import io.paddock.api.storage.Checkpoint;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** What an operator can ask of the running server's storage. */
@ProviderType
public interface StorageAdmin {
    /** The providers that hold the data, are being given it, or will hold it once the server has started. None of them may be removed. */
    List<Holder> holders();

    /**
     * Measures the data directories.
     *
     * @throws IOException also if the server has not opened them
     */
    Status status() throws IOException;

    /** Writes the committed state to the snapshot store, unless it is there already, and returns its zxid. */
    long checkpoint() throws IOException, InterruptedException;

    /** Deletes the checkpoints and the log that no fallback needs, and returns the number of checkpoints deleted. */
    int purge() throws IOException, InterruptedException;

    /**
     * A provider that holds data.
     *
     * @param setting {@code snapshotStore} or {@code transactionLog}
     * @param provider the setting's value
     * @param bundle the symbolic name of the bundle that registered the provider, or null while none has
     */
    record Holder(String setting, String provider, @Nullable String bundle) {}

    /**
     * What is on disk.
     *
     * @param durableZxid how far the log is known to be on disk
     * @param checkpoints oldest first
     * @param roomBytes how far the tree may grow before a disk is down to its reserve
     * @param moves in words, each move to another provider that is not finished, and how it stands
     */
    record Status(
            Usage snapshots,
            Usage log,
            long durableZxid,
            List<Checkpoint> checkpoints,
            long roomBytes,
            List<String> moves) {}

    /** A provider's directory and the size of the files in it. */
    record Usage(String provider, Path directory, long bytes) {}
}
