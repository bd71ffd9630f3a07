package io.paddock.journal;

import io.paddock.api.Zxid;
import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.internal.offline.Progress;
import java.io.IOException;
import java.util.List;

/** The checkpoints that a store had at one moment. It takes a recovery's deletions without making them. */
final class ReadOnlySnapshots implements SnapshotStore {
    private final SnapshotStore store;
    private final List<Checkpoint> checkpoints;
    private final Progress progress;

    ReadOnlySnapshots(SnapshotStore store, Progress progress) throws IOException {
        this.store = store;
        this.progress = progress;
        checkpoints = List.copyOf(store.list());
    }

    @Override
    public List<Checkpoint> list() {
        return checkpoints;
    }

    @Override
    public void read(Checkpoint checkpoint, Sink sink) throws IOException {
        progress.begin("Reading the snapshot of " + Zxid.toString(checkpoint.zxid()));
        store.read(checkpoint, new MeteredSink(sink, progress));
    }

    @Override
    public void write(Checkpoint checkpoint, Content content) {
        throw new IllegalStateException("the snapshots are open only for reading");
    }

    @Override
    public void delete(Checkpoint checkpoint) {}

    @Override
    public void close() {}
}
