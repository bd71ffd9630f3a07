package io.paddock.journal.host;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.StateMachine;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.TransactionLog;
import io.paddock.journal.Disk;
import io.paddock.journal.DurableJournal;
import io.paddock.journal.Environment;
import io.paddock.journal.Failures;
import io.paddock.journal.JournalSettings;
import io.paddock.journal.directory.DirectoryLock;
import io.paddock.journal.directory.Layout;
import io.paddock.journal.directory.ManifestFile;
import io.paddock.journal.directory.Pairing;
import io.paddock.journal.directory.ProviderFolder;
import io.paddock.journal.directory.SetAside;
import io.paddock.journal.space.DiskSpace;
import io.paddock.journal.space.Relief;
import io.paddock.journal.space.Volume;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A journal with the locks, providers and threads that it runs on. */
final class OpenStorage {
    private static final long LONG_LOG_BYTES = 1 << 20;

    private static final Logger LOG = LoggerFactory.getLogger(OpenStorage.class);

    private final Resources resources = new Resources();
    private final Providers<TransactionLog> logs;
    private final Providers<SnapshotStore> stores;
    private final DiskSpace space;
    private final DurableJournal journal;
    private final List<Mover<?>> movers;
    private volatile boolean closing;

    /** {@code whenFailed} hears why the journal has stopped, on one of the journal's threads. */
    OpenStorage(
            Layout configured,
            Providers<TransactionLog> logs,
            Providers<SnapshotStore> stores,
            StateMachine machine,
            Supplier<JournalSettings> settings,
            Volume.Gauge gauge,
            Halt whenFailed)
            throws IOException {
        this.logs = logs;
        this.stores = stores;
        try {
            resources.own(DirectoryLock.take(configured));
            space = new DiskSpace(configured, gauge);
            new SetAside(configured).finish();
            Layout held = configured.asHeld();
            var pairing = new Pairing(held);
            pairing.check();
            var disk = new Disk(
                    new ManifestFile(held.manifest()),
                    held.logProvider(),
                    logIn(resources.own(logs).openHolder(held.logProvider())),
                    held.snapshotProvider(),
                    storeIn(resources.own(stores).openHolder(held.snapshotProvider())));
            Worker reads = resources.own(new Worker("paddock-log-reader"));
            journal = DurableJournal.open(disk, machine, environment(reads, settings, whenFailed));
            pairing.record();
            logs.recordHolder(held.logProvider());
            stores.recordHolder(held.snapshotProvider());
            ProviderFolder.sweep(held);
            movers = List.of(
                    resources.own(new Mover<>(logs, journal, space::requireSpareForLog, this::logIn, journal::moveLog)),
                    resources.own(new Mover<>(
                            stores, journal, space::requireSpareForSnapshots, this::storeIn, journal::moveSnapshots)));
            space.watch(journal::nextCheckpointBytes, new Relief(journal, space, settings)::step);
            reads.every(() -> Duration.ofSeconds(1), this::tend);
            reads.every(this::pauseBetweenLooks, journal::checkpointIfDue);
        } catch (IOException | RuntimeException | Error e) {
            release();
            throw e;
        }
    }

    private TransactionLog logIn(Slot<TransactionLog> slot) {
        return new SwappableLog(slot, space::logged);
    }

    private SnapshotStore storeIn(Slot<SnapshotStore> slot) {
        return new SwappableSnapshots(slot, space::requireSpareForSnapshots);
    }

    private Environment environment(Worker reads, Supplier<JournalSettings> settings, Halt whenFailed) {
        return new Environment(
                resources.own(new Worker("paddock-log")),
                reads,
                resources.own(new Worker("paddock-checkpoint")),
                System::nanoTime,
                settings,
                (reason, cause) -> {
                    if (closing) {
                        LOG.warn("The log was not sealed, so the next start recovers as after a crash. {}", reason);
                    } else {
                        whenFailed.halt(reason, cause);
                    }
                },
                CompletableFuture::join);
    }

    /** A long log is worth a checkpoint as soon as the writes pause. A short one is not worth waking for so often. */
    private Duration pauseBetweenLooks() {
        return Duration.ofMillis(journal.unsavedLogBytes() > LONG_LOG_BYTES ? 200 : 1_000);
    }

    private void tend() {
        space.tend();
        moveIfDue();
    }

    void moveIfDue() {
        movers.forEach(Mover::poke);
    }

    List<String> moves() {
        return movers.stream().flatMap(mover -> mover.pending().stream()).toList();
    }

    DurableJournal journal() {
        return journal;
    }

    DiskSpace space() {
        return space;
    }

    void close() {
        closing = true;
        movers.forEach(Mover::stop);
        logs.stopWaiting();
        stores.stopWaiting();
        try {
            journal.close();
        } finally {
            release();
        }
    }

    private void release() {
        try {
            resources.close();
        } catch (IOException e) {
            LOG.warn("A data directory's lock was not released: {}", Failures.describe(e));
        }
    }
}
