package io.paddock.storage.file;

import io.paddock.api.storage.DurableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Appends frames to the newest segment. */
final class SegmentWriter implements Closeable {
    private static final byte[] ZEROS = new byte[64 << 10];
    private static final int MOST_PADDING = 1 << 20;
    /** A flush this large gains less from padding than it costs to write every byte twice. */
    private static final int LARGE_FLUSH = 192 << 10;

    private final Segment segment;
    private final long segmentBytes;
    private final FrameCheck check;
    private final FileChannel channel;
    private final Output output;
    private long flushed;
    private long synced;
    private long allocated;

    /** Goes on at {@code offset}. {@link #trim} removes what the file holds beyond it. */
    SegmentWriter(Segment segment, long offset, long segmentBytes, ByteBuffer buffer) throws IOException {
        this.segment = segment;
        this.segmentBytes = segmentBytes;
        check = segment.readHeader();
        channel = DurableFiles.openForWriting(segment.file());
        output = new Output(channel, offset, buffer);
        flushed = offset;
        synced = offset;
        allocated = offset;
    }

    boolean isFull() {
        return output.position() >= segmentBytes;
    }

    void append(long key, ByteBuffer batch) throws IOException {
        long offset = output.position();
        int length = batch.remaining();
        output.room(FrameCheck.HEADER_BYTES).putInt(length).putLong(key).putInt(check.of(offset, length, key));
        output.put(batch);
        segment.noteFrame(key, offset);
    }

    void flush() throws IOException {
        output.flush();
        long end = output.position();
        if (end > allocated) {
            allocated = end;
            if (end - flushed < LARGE_FLUSH) {
                pad(Math.min(segmentBytes, end + Math.max(ZEROS.length, Math.min(end, MOST_PADDING))));
            }
        }
        flushed = end;
        segment.readableUpTo(end);
    }

    /** Syncing bytes that overwrite others needs no commit of the file system's journal, which halves its time. */
    private void pad(long end) throws IOException {
        while (allocated < end) {
            int count = (int) Math.min(ZEROS.length, end - allocated);
            DurableFiles.write(channel, ByteBuffer.wrap(ZEROS, 0, count), allocated);
            allocated += count;
        }
    }

    void sync() throws IOException {
        try {
            channel.force(false);
        } catch (IOException e) {
            // The system may now treat these pages as written. A restart would read them, and believe them durable.
            channel.truncate(synced);
            throw e;
        }
        synced = flushed;
    }

    /** Ends the file, durably, after the last frame. */
    void trim() throws IOException {
        output.flush();
        flushed = output.position();
        allocated = flushed;
        segment.forgetFrom(flushed);
        channel.truncate(flushed);
        sync();
    }

    @Override
    public void close() throws IOException {
        try (channel) {
            trim();
        }
    }
}
