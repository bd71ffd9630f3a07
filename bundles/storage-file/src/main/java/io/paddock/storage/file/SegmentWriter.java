package io.paddock.storage.file;

import io.paddock.api.storage.DurableFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Appends frames to the newest segment. */
final class SegmentWriter implements Closeable {
    private static final ByteBuffer ZEROS = DirectIo.newBuffer((int) SegmentSize.MOST_PADDING);
    private static final int LEAST_PADDING = 64 << 10;

    /** A flush this large gains less from padding than it costs to write every byte twice. */
    private static final int LARGE_FLUSH = 192 << 10;

    private final Segment segment;
    private final SegmentSize size;
    private final FrameCheck check;
    private final FileChannel channel;
    private final int blockBytes;
    private final Output output;
    private long flushed;
    private long synced;
    private long allocated;

    /** Whether a write or a sync has thrown. Nothing after {@link #flushed} can be trusted then. */
    private boolean failed;

    /** Goes on at {@code offset}. {@link #trim} removes what the file holds beyond it. */
    SegmentWriter(Segment segment, long offset, SegmentSize size, boolean direct, ByteBuffer buffer)
            throws IOException {
        this.segment = segment;
        this.size = size;
        check = segment.readHeader();
        blockBytes = direct ? DirectIo.BLOCK_BYTES : 1;
        try (var input = new Input(segment.file(), offset)) {
            input.seek(offset - offset % blockBytes);
            output = new Output(this::write, offset, buffer, blockBytes, input.bytes((int) (offset % blockBytes)));
        }
        channel = direct ? DirectIo.openForWriting(segment.file()) : DurableFiles.openForWriting(segment.file());
        flushed = offset;
        synced = offset;
        allocated = offset;
    }

    private void write(ByteBuffer bytes, long position) throws IOException {
        try {
            DurableFiles.write(channel, bytes, position);
        } catch (IOException e) {
            failed = true;
            throw e;
        }
    }

    long size() {
        return output.position();
    }

    boolean isFull() {
        return output.position() >= size.limit();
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
            allocated = end + Math.floorMod(-end, blockBytes);
            if (end - flushed < LARGE_FLUSH) {
                pad(Math.min(size.limit(), end + Math.min(size.padding(), Math.max(LEAST_PADDING, end))));
            }
        }
        flushed = end;
        segment.readableUpTo(end);
    }

    /** Syncing bytes that overwrite others needs no commit of the file system's journal, which halves its time. */
    private void pad(long end) {
        int count = (int) Math.max(0, end - end % blockBytes - allocated);
        try {
            DurableFiles.write(channel, ZEROS.slice(0, count), allocated);
            allocated += count;
        } catch (IOException noSpace) {
            // The log does without. If the disk has really failed, the next write or sync says so.
        }
    }

    void sync() throws IOException {
        try {
            channel.force(false);
        } catch (IOException e) {
            // The system may now treat these pages as written. A restart would read them, and believe them durable.
            failed = true;
            flushed = synced;
            channel.truncate(synced);
            throw e;
        }
        synced = flushed;
    }

    /** Ends the file, durably, after the last frame. */
    void trim() throws IOException {
        if (!failed) {
            output.flush();
            flushed = output.position();
        }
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
