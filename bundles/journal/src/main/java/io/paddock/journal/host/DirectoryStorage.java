package io.paddock.journal.host;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.monitor.Metric;
import io.paddock.api.monitor.MetricSource;
import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.StateMachine;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.TransactionLog;
import io.paddock.internal.storage.Storage;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.journal.Failures;
import io.paddock.journal.JournalSettings;
import io.paddock.journal.directory.DirectoryLock;
import io.paddock.journal.directory.Layout;
import io.paddock.journal.directory.SetAside;
import io.paddock.journal.directory.Trees;
import io.paddock.journal.space.DiskSpace;
import io.paddock.journal.space.Volume;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Storage in the configured directories, through the providers that the settings name. */
final class DirectoryStorage implements Storage, StorageAdmin, MetricSource {
    private static final Logger LOG = LoggerFactory.getLogger(DirectoryStorage.class);

    private final Layout atStart;
    private final Supplier<JournalSettings> settings;
    private final Volume.Gauge gauge;
    private final Halt halt;
    private final Providers<TransactionLog> logs;
    private final Providers<SnapshotStore> stores;
    private final AtomicLong failures = new AtomicLong();
    private final AtomicLong setAsides = new AtomicLong();
    private volatile @Nullable OpenStorage open;

    DirectoryStorage(Layout layout, Supplier<JournalSettings> settings, Volume.Gauge gauge, Halt halt) {
        this.atStart = layout;
        this.settings = settings;
        this.gauge = gauge;
        this.halt = halt;
        logs = new Providers<>("transactionLog", layout.logProvider(), layout::log);
        stores = new Providers<>("snapshotStore", layout.snapshotProvider(), layout::snapshots);
    }

    Providers<TransactionLog> logs() {
        return logs;
    }

    Providers<SnapshotStore> stores() {
        return stores;
    }

    /** Has the data moved to these providers, in the background. */
    void choose(String snapshotProvider, String logProvider) {
        stores.choose(snapshotProvider);
        logs.choose(logProvider);
        moveIfDue();
    }

    void moveIfDue() {
        OpenStorage current = open;
        if (current != null) {
            current.moveIfDue();
        }
    }

    private Layout configured() {
        return atStart.with(stores.chosen(), logs.chosen());
    }

    @Override
    public synchronized Journal open(StateMachine machine, Consumer<String> whenFailed) throws IOException {
        requireClosed();
        long began = System.nanoTime();
        OpenStorage opened = Shield.call(() -> new OpenStorage(
                configured(),
                logs,
                stores,
                machine,
                settings,
                gauge,
                (reason, cause) -> failed(reason, cause, whenFailed)));
        open = opened;
        LOG.info(
                "Data is in {}: {} ({} ms)",
                atStart.folders().stream().map(Path::toString).collect(Collectors.joining(" and ")),
                opened.journal().recoverySummary(),
                NANOSECONDS.toMillis(System.nanoTime() - began));
        opened.moveIfDue();
        return new HostedJournal(opened.journal(), () -> close(opened));
    }

    /** A disk may mend. A broken invariant or a broken provider does not. */
    private void failed(String reason, @Nullable Throwable cause, Consumer<String> whenFailed) {
        if (cause instanceof IOException) {
            failures.incrementAndGet();
            whenFailed.accept(reason);
        } else {
            // Halting closes the journal, which waits for the thread that failed.
            new Thread(() -> halt.halt(reason, cause), "paddock-storage-halt").start();
        }
    }

    private void requireClosed() throws IOException {
        if (open != null) {
            throw new IOException(Layout.folderIn(atStart.dataDir()) + " is open already in this process.");
        }
    }

    @Override
    public synchronized void setAside(String reason) throws IOException {
        requireClosed();
        Layout layout = configured();
        var aside = new SetAside(layout);
        Shield.call(() -> {
            try (Closeable unused = DirectoryLock.take(layout)) {
                // This releases the reserved space of a full disk.
                var unusedSpace = new DiskSpace(layout, gauge);
                aside.run(reason);
                return true;
            }
        });
        setAsides.incrementAndGet();
        LOG.error(
                "{}. This server has moved its files to {}, and fetches the data from the other members. It neither"
                        + " votes nor serves until it has. Check its disk and memory; then that folder may be deleted.",
                reason,
                aside.folder());
    }

    @Override
    public long room() {
        OpenStorage current = open;
        return current == null ? Long.MAX_VALUE : current.space().room();
    }

    @Override
    public long logRoom() {
        OpenStorage current = open;
        return current == null ? Long.MAX_VALUE : current.space().logRoom();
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
        return Stream.concat(stores.holders().stream(), logs.holders().stream()).toList();
    }

    @Override
    public Status status() throws IOException {
        OpenStorage current = opened();
        return new Status(
                usageOf(stores),
                usageOf(logs),
                current.journal().durableZxid(),
                current.journal().checkpoints(),
                current.space().room(),
                current.moves());
    }

    private static Usage usageOf(Providers<?> providers) throws IOException {
        String holder = providers.holding();
        Path folder = providers.folderOf(holder).path();
        return new Usage(holder, folder, Trees.sizeOf(folder));
    }

    @Override
    public long checkpoint() throws IOException, InterruptedException {
        return await(opened().journal().checkpoint());
    }

    @Override
    public int purge() throws IOException, InterruptedException {
        return await(opened().journal().purge());
    }

    @Override
    public List<Metric> metrics() {
        var metrics = new ArrayList<Metric>();
        metrics.add(new Metric.Counter(
                "storage_failures_total", "Failed writes that made the server recover from disk.", failures.get()));
        metrics.add(new Metric.Counter(
                "storage_set_aside_total", "Times that the server set its files aside to resync.", setAsides.get()));
        OpenStorage current = open;
        if (current != null) {
            metrics.addAll(current.journal().metrics());
            metrics.addAll(current.space().metrics());
        }
        return metrics;
    }

    private OpenStorage opened() throws IOException {
        OpenStorage current = open;
        if (current == null) {
            throw new IOException("The server has not opened its data.");
        }
        return current;
    }

    private static <T> T await(CompletableFuture<T> result) throws IOException, InterruptedException {
        try {
            return result.get();
        } catch (ExecutionException e) {
            throw new IOException(Failures.describe(requireNonNull(e.getCause())), e);
        }
    }
}
