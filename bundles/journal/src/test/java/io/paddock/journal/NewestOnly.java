package io.paddock.journal;

import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStore;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Takes changes and shows only the newest checkpoint, as a store does that updates one copy in place. */
class NewestOnly implements SnapshotStore {
    private record Stored(byte[] value, int checksum) {}

    private final SnapshotStore store;

    NewestOnly(SnapshotStore store) {
        this.store = store;
    }

    @Override
    public List<Checkpoint> list() throws IOException {
        List<Checkpoint> all = store.list();
        return all.subList(Math.max(0, all.size() - 1), all.size());
    }

    @Override
    public void write(Checkpoint checkpoint, Content content) throws IOException {
        replace(checkpoint, content);
    }

    private void replace(Checkpoint checkpoint, Content content) throws IOException {
        store.write(checkpoint, content);
        for (Checkpoint other : store.list()) {
            if (!other.equals(checkpoint)) {
                store.delete(other);
            }
        }
    }

    @Override
    public boolean takesChanges() {
        return true;
    }

    @Override
    public boolean update(Checkpoint base, Checkpoint checkpoint, Changes changes) throws IOException {
        var copy = new Copy();
        store.read(base, copy);
        changes.writeTo(copy);
        replace(checkpoint, copy::writeTo);
        return true;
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

    private static final class Copy implements ChangeSink {
        private final Map<byte[], Stored> records = new TreeMap<>(Arrays::compareUnsigned);
        private long digest;

        @Override
        public void put(byte[] key, byte[] value, int checksum) {
            records.put(key, new Stored(value, checksum));
        }

        @Override
        public void remove(byte[] key) {
            records.remove(key);
        }

        @Override
        public void end(long total) {
            digest = total;
        }

        void writeTo(Sink sink) throws IOException {
            for (Map.Entry<byte[], Stored> record : records.entrySet()) {
                sink.put(
                        record.getKey(),
                        record.getValue().value(),
                        record.getValue().checksum());
            }
            sink.end(digest);
        }
    }
}
