package io.paddock.journal;

import io.paddock.api.storage.SnapshotStore;
import io.paddock.internal.offline.Progress;
import java.io.IOException;

/** Passes records on, and counts their bytes as progress. */
record MeteredSink(SnapshotStore.Sink sink, Progress progress) implements SnapshotStore.Sink {
    @Override
    public void put(byte[] key, byte[] value, int checksum) throws IOException {
        progress.advance(key.length + value.length);
        sink.put(key, value, checksum);
    }

    @Override
    public void end(long digest) throws IOException {
        sink.end(digest);
    }
}
