package io.paddock.journal;

import io.paddock.api.replication.Snapshot;
import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStore;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;

/** The history's checkpoints in the snapshot store. Only the checkpoint executor changes them. */
final class Checkpoints {
    private final SnapshotStore store;
    private volatile List<Checkpoint> kept;
    private volatile long newestBytes;
    private long originNumber;

    Checkpoints(SnapshotStore store, long originNumber, List<Checkpoint> kept, long newestBytes) {
        this.store = store;
        this.originNumber = originNumber;
        this.kept = kept;
        this.newestBytes = newestBytes;
    }

    /** Oldest first. */
    List<Checkpoint> kept() {
        return kept;
    }

    /** The newest checkpoint, or else the empty state as number 0. */
    Checkpoint newest() {
        List<Checkpoint> all = kept;
        return all.isEmpty() ? new Checkpoint(0, 0) : all.get(all.size() - 1);
    }

    long oldestZxid() {
        List<Checkpoint> all = kept;
        return all.isEmpty() ? 0 : all.get(0).zxid();
    }

    long newestBytes() {
        return newestBytes;
    }

    /** Names the next checkpoint. It asks the store, since a write that failed late may have left one there. */
    Checkpoint next(long zxid) throws IOException {
        refresh();
        return new Checkpoint(Math.max(newest().number(), originNumber) + 1, zxid);
    }

    /** Writes {@code snapshot}, or throws {@link CancellationException} once it is no longer {@code wanted}. */
    void write(Checkpoint checkpoint, Snapshot snapshot, BooleanSupplier wanted) throws IOException {
        store.write(checkpoint, sink -> {
            var records = new RecordDigest();
            for (Iterator<Snapshot.Item> items = snapshot.items(); items.hasNext(); ) {
                if (!wanted.getAsBoolean()) {
                    throw new CancellationException("the checkpoint was overtaken by a sync or a stop");
                }
                Snapshot.Item item = items.next();
                sink.put(item.key(), item.value(), records.add(item.key(), item.value()));
            }
            sink.end(records.digest());
            newestBytes = records.bytes();
        });
        refresh();
    }

    /** Deletes the checkpoints of the history that {@code origin} has replaced. */
    void beginAt(Checkpoint origin) throws IOException {
        originNumber = origin.number();
        keepNewest(1);
    }

    /** Deletes all but the newest {@code count}, and returns how many that was. */
    int keepNewest(int count) throws IOException {
        List<Checkpoint> old = kept.subList(0, Math.max(0, kept.size() - count));
        for (Checkpoint checkpoint : old) {
            store.delete(checkpoint);
        }
        refresh();
        return old.size();
    }

    /** The zxid from which a fallback may need the log. The very first checkpoint falls back on the whole log. */
    long logNeededFrom() {
        return newest().number() > 1 ? oldestZxid() : 0;
    }

    private void refresh() throws IOException {
        kept = List.copyOf(store.list());
    }
}
