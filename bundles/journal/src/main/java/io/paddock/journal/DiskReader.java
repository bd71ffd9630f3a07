package io.paddock.journal;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.StateMachine;
import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.TransactionLog;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.Progress;
import io.paddock.internal.offline.StateMachines;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** Runs the server's own recovery over a view of the disk that cannot be changed. */
public final class DiskReader implements OfflineStorage.Reader {
    private final Manifest manifest;
    private final Disk disk;
    private final Closeable providers;

    /** {@code manifest} was read before the providers were opened, so they hold at least what it vouches for. */
    public DiskReader(
            FrozenManifest manifest,
            SnapshotStore snapshots,
            TransactionLog log,
            boolean serverRuns,
            Progress progress,
            Closeable providers)
            throws IOException {
        this.manifest = manifest.manifest();
        this.providers = providers;
        var checkpoints = new ReadOnlySnapshots(snapshots, progress);
        long lastKey = serverRuns ? endOf(log, checkpoints.list()) : Long.MAX_VALUE;
        disk = new Disk(
                manifest,
                manifest.logProvider(),
                new ReadOnlyLog(log, lastKey, progress),
                manifest.snapshotProvider(),
                checkpoints);
    }

    /**
     * A read that overtakes the writer meets a half-written batch and then a whole one, which looks like damage. All that
     * precedes a batch that an earlier read has seen is whole.
     */
    private static long endOf(TransactionLog log, List<Checkpoint> checkpoints) throws IOException {
        var last = new AtomicLong(
                checkpoints.isEmpty()
                        ? 0
                        : checkpoints.get(checkpoints.size() - 1).zxid());
        log.read(last.get(), (key, batch) -> {
            if (Batch.decode(key, batch) != null) {
                last.set(key);
            }
            return true;
        });
        return last.get();
    }

    @Override
    public OfflineStorage.Contents recover(StateMachine machine) throws IOException {
        Recovered recovered = new Recovery(disk, machine).run(idleEnvironment());
        return new OfflineStorage.Contents(
                recovered.standing(), disk.snapshotProvider(), disk.logProvider(), recovered.summary());
    }

    /** Recovery runs on the calling thread, and nothing follows it. */
    private static Environment idleEnvironment() {
        Executor nobody = task -> {
            throw new IllegalStateException("a reader has no background work");
        };
        return new Environment(
                nobody,
                nobody,
                nobody,
                System::nanoTime,
                () -> JournalSettings.checkpointingEvery(Long.MAX_VALUE),
                (reason, cause) -> {
                    throw new IllegalStateException(reason, cause);
                },
                CompletableFuture::join);
    }

    @Override
    public void readLog(Consumer<Entry> visitor) throws IOException {
        long voidAfter = manifest.marks().cutting() ? manifest.requiredKey() : Long.MAX_VALUE;
        disk.log().read(0, (key, stored) -> {
            Batch batch = key > voidAfter ? null : Batch.decode(key, stored);
            if (batch != null) {
                visitor.accept(batch.entry());
            }
            return key < voidAfter;
        });
    }

    @Override
    public List<String> findDamage(StateMachines machines) throws IOException {
        var damage = new ArrayList<String>();
        long oldest = Long.MAX_VALUE;
        for (Checkpoint checkpoint : disk.snapshots().list()) {
            if (checkpoint.number() >= manifest.origin().number()) {
                oldest = Math.min(oldest, checkpoint.zxid());
                try {
                    new SnapshotLoader(checkpoint, machines.create().snapshotBuilder()).loadFrom(disk.snapshots());
                } catch (IOException e) {
                    damage.add("The snapshot of " + Zxid.toString(checkpoint.zxid()) + " is damaged: "
                            + Failures.describe(e));
                }
            }
        }
        for (long sound : gapsAfter(oldest)) {
            damage.add("The log is damaged or has a part missing after " + Zxid.toString(sound) + ", in "
                    + disk.log().locate(sound));
        }
        return damage;
    }

    /** The zxid before each gap in the part of the log that the manifest or a checkpoint vouches for. */
    private List<Long> gapsAfter(long oldestCheckpoint) throws IOException {
        long vouchedFor = disk.snapshots().list().stream()
                .mapToLong(Checkpoint::zxid)
                .reduce(manifest.marks().durable(), Math::max);
        var gaps = new ArrayList<Long>();
        var reached = new AtomicLong(oldestCheckpoint);
        readLog(entry -> {
            if (entry.previous() > reached.get() && reached.get() < vouchedFor) {
                gaps.add(reached.get());
            }
            reached.set(entry.last());
        });
        return gaps;
    }

    @Override
    public void close() throws IOException {
        providers.close();
    }
}
