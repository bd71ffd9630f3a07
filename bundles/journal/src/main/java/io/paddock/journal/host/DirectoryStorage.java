package io.paddock.journal.host;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.StateMachine;
import io.paddock.api.replication.Storage;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.StorageAdmin;
import io.paddock.api.storage.TransactionLog;
import io.paddock.journal.DurableJournal;
import io.paddock.journal.Failures;
import io.paddock.journal.JournalSettings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Storage in the configured directories, through the providers that the settings name. */
final class DirectoryStorage implements Storage, StorageAdmin {
    private static final Logger LOG = LoggerFactory.getLogger(DirectoryStorage.class);

    private final Layout layout;
    private final Supplier<JournalSettings> settings;
    private final Halt halt;
    private final Providers<TransactionLog> logs;
    private final Providers<SnapshotStore> stores;
    private volatile @Nullable OpenStorage open;

    DirectoryStorage(Layout layout, Supplier<JournalSettings> settings, Halt halt) {
        this.layout = layout;
        this.settings = settings;
        this.halt = halt;
        logs = new Providers<>("transactionLog", layout.logProvider(), layout.log());
        stores = new Providers<>("snapshotStore", layout.snapshotProvider(), layout.snapshots());
    }

    Providers<TransactionLog> logs() {
        return logs;
    }

    Providers<SnapshotStore> stores() {
        return stores;
    }

    @Override
    public synchronized Journal open(StateMachine machine) throws IOException {
        if (open != null) {
            throw new IOException(Layout.folderIn(layout.dataDir()) + " is open already in this process.");
        }
        long began = System.nanoTime();
        OpenStorage opened = Shield.call(() -> new OpenStorage(layout, logs, stores, machine, settings, halt));
        open = opened;
        LOG.info(
                "Data is in {}{}: {} ({} ms)",
                Layout.folderIn(layout.dataDir()),
                layout.dataLogDir().equals(layout.dataDir()) ? "" : " and " + Layout.folderIn(layout.dataLogDir()),
                opened.journal().recoverySummary(),
                NANOSECONDS.toMillis(System.nanoTime() - began));
        return new HostedJournal(opened.journal(), () -> close(opened));
    }

    /** Closes the journal, if its user has not. */
    synchronized void close() {
        OpenStorage current = open;
        if (current != null) {
            close(current);
        }
    }

    /** Forgets the journal too, which would keep a replaced server's tree and classes alive. */
    private synchronized void close(OpenStorage closing) {
        if (closing.equals(open)) {
            open = null;
            closing.close();
        }
    }

    @Override
    public List<Holder> holders() {
        return List.of(stores.holder(), logs.holder());
    }

    @Override
    public Status status() throws IOException {
        DurableJournal journal = journal();
        return new Status(
                new Usage(layout.snapshotProvider(), layout.snapshots(), sizeOf(layout.snapshots())),
                new Usage(layout.logProvider(), layout.log(), sizeOf(layout.log())),
                journal.durableZxid(),
                journal.checkpoints());
    }

    private static long sizeOf(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            // Unlike Files.size, this gives 0 for a file that a purge has just deleted.
            return path.toFile().length();
        }
        long bytes = 0;
        try (DirectoryStream<Path> children = Files.newDirectoryStream(path)) {
            for (Path child : children) {
                bytes += sizeOf(child);
            }
        }
        return bytes;
    }

    @Override
    public long checkpoint() throws IOException, InterruptedException {
        return await(journal().checkpoint());
    }

    @Override
    public int purge() throws IOException, InterruptedException {
        return await(journal().purge());
    }

    private DurableJournal journal() throws IOException {
        OpenStorage current = open;
        if (current == null) {
            throw new IOException("The server has not opened its data.");
        }
        return current.journal();
    }

    private static <T> T await(CompletableFuture<T> result) throws IOException, InterruptedException {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw new IOException(Failures.describe(requireNonNull(e.getCause())), e);
        }
    }
}
