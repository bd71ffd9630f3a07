package io.paddock.journal;

import io.paddock.api.storage.TransactionLog;
import io.paddock.internal.offline.Progress;
import java.io.IOException;
import java.nio.ByteBuffer;

/** A log that takes a recovery's repairs without making them. */
final class ReadOnlyLog implements TransactionLog {
    private final TransactionLog log;
    private final long lastKey;
    private final Progress progress;

    /** The batches after {@code lastKey} stay hidden. */
    ReadOnlyLog(TransactionLog log, long lastKey, Progress progress) {
        this.log = log;
        this.lastKey = lastKey;
        this.progress = progress;
    }

    @Override
    public void read(long key, Visitor visitor) throws IOException {
        progress.begin("Reading the log");
        log.read(key, (found, batch) -> {
            progress.advance(batch.length);
            return found <= lastKey && visitor.visit(found, batch) && found < lastKey;
        });
    }

    @Override
    public String locate(long key) throws IOException {
        return log.locate(key);
    }

    @Override
    public void append(long key, ByteBuffer batch) {
        throw new IllegalStateException("the log is open only for reading");
    }

    @Override
    public void flush() {}

    @Override
    public void sync() {}

    @Override
    public void truncateAfter(long key) {}

    @Override
    public void purgeBefore(long key) {}

    @Override
    public void close() {}
}
