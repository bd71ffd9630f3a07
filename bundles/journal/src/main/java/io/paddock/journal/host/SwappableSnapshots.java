package io.paddock.journal.host;

import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStore;
import java.io.IOException;
import java.util.List;

/** A snapshot store whose provider can be replaced at any time. A write under way begins again on the new one. */
final class SwappableSnapshots implements SnapshotStore {
    private final Slot<SnapshotStore> slot;

    SwappableSnapshots(Slot<SnapshotStore> slot) {
        this.slot = slot;
    }

    @Override
    public List<Checkpoint> list() throws IOException {
        return slot.get(SnapshotStore::list);
    }

    @Override
    public void write(Checkpoint checkpoint, Content content) throws IOException {
        while (true) {
            var attempt = new Attempt(content);
            try {
                slot.run(store -> store.write(checkpoint, attempt));
                return;
            } catch (IOException | RuntimeException e) {
                if (!attempt.madeWay) {
                    throw e;
                }
            }
        }
    }

    @Override
    public void read(Checkpoint checkpoint, Sink sink) throws IOException {
        slot.run(store -> store.read(checkpoint, sink));
    }

    @Override
    public void delete(Checkpoint checkpoint) throws IOException {
        slot.run(store -> store.delete(checkpoint));
    }

    @Override
    public void close() {
        slot.close();
    }

    /** Gives up when the provider wants to leave: the same bundle may hold the log, for which clients are waiting. */
    private final class Attempt implements Content {
        private final Content content;
        private boolean madeWay;

        Attempt(Content content) {
            this.content = content;
        }

        @Override
        public void writeTo(Sink sink) throws IOException {
            content.writeTo(new Sink() {
                @Override
                public void put(byte[] key, byte[] value, int checksum) throws IOException {
                    if (slot.isVacating()) {
                        madeWay = true;
                        throw new IOException("the snapshot store is being replaced");
                    }
                    sink.put(key, value, checksum);
                }

                @Override
                public void end(long digest) throws IOException {
                    sink.end(digest);
                }
            });
        }
    }
}
