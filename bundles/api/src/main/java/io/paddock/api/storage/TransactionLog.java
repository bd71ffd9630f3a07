package io.paddock.api.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Batches of bytes under positive, rising keys. A crash may lose or damage any batch that was not synced, and no other.
 *
 * <p>One thread at a time calls {@link #append}, {@link #flush} and {@link #sync}. Meanwhile one other may call
 * {@link #read}, {@link #locate} or {@link #purgeBefore}, which should not hold the first up. The rest run alone. Once
 * an append, a flush or a sync has thrown, only {@link #close} is called.
 */
@ConsumerType
public interface TransactionLog extends Closeable {
    /**
     * Adds a batch, perhaps only to a buffer. The first append to an instance comes after a {@link #truncateAfter}.
     *
     * @param batch not empty, and valid only during the call
     */
    void append(long key, ByteBuffer batch) throws IOException;

    /** Makes the appended batches visible to {@link #read}, and safe from the death of the process. */
    void flush() throws IOException;

    /** Makes the flushed batches safe from a power cut. */
    void sync() throws IOException;

    /**
     * Shows {@code visitor} the batches with keys above {@code key}, in order. A damaged batch may be shown as it is or
     * left out, but the batches after it must follow: they tell the journal whether it was ever durable. A log that
     * cannot find them, or knows that its end is missing, throws.
     */
    void read(long key, Visitor visitor) throws IOException;

    /**
     * Removes whatever follows the batches up to {@code key}, readable or not, and syncs what is left. If a crash
     * interrupts it, it is called again.
     */
    void truncateAfter(long key) throws IOException;

    /** Allows the log to forget its oldest batches, as far as their keys are below {@code key}. */
    void purgeBefore(long key) throws IOException;

    /** Tells an operator where the bytes after the batches up to {@code key} are, such as a file and an offset. */
    String locate(long key) throws IOException;

    /**
     * Keeps a copy, for an operator, of what {@link #truncateAfter} would remove.
     *
     * @return where the copy is; empty if there is nothing to copy, or if this log keeps no copies
     */
    default Optional<String> saveAfter(long key) throws IOException {
        return Optional.empty();
    }

    /** Flushes, syncs and releases everything. */
    @Override
    void close() throws IOException;

    /** Takes the batches of a {@link #read}. */
    @FunctionalInterface
    interface Visitor {
        /** Takes a batch, whose array it may keep, and returns whether it wants another. */
        boolean visit(long key, byte[] batch) throws IOException;
    }
}
