package io.paddock.journal;

import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStore;
import java.io.IOException;
import java.util.List;

/** Shows only the newest checkpoint, as a store does that updates one copy in place. */
record NewestOnly(SnapshotStore store) implements SnapshotStore {
    @Override
    public List<Checkpoint> list() throws IOException {
        List<Checkpoint> all = store.list();
        return all.subList(Math.max(0, all.size() - 1), all.size());
    }

    @Override
    public void write(Checkpoint checkpoint, Content content) throws IOException {
        store.write(checkpoint, content);
        for (Checkpoint other : store.list()) {
            if (!other.equals(checkpoint)) {
                store.delete(other);
            }
        }
    }

    @Override
    public void read(Checkpoint checkpoint, Sink sink) throws IOException {
        store.read(checkpoint, sink);
    }

    @Override
    public void delete(Checkpoint checkpoint) throws IOException {
        store.delete(checkpoint);
    }

    @Override
    public void close() throws IOException {
        store.close();
    }
}
