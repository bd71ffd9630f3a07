package io.paddock.storage.file;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;

/** Steps through a segment's frames, and over any bytes that are not one. */
final class Frames implements Closeable {
    private final Segment segment;
    private final FrameCheck check;
    private final Input input;
    private long key;
    private int length;
    private long end;

    Frames(Segment segment, FrameCheck check, Input input, long offset) {
        this.segment = segment;
        this.check = check;
        this.input = input;
        this.end = offset;
    }

    /** Moves to the next frame, and returns whether there is one. */
    boolean advance() throws IOException {
        for (long offset = end; ; offset++) {
            input.seek(offset);
            // A writer in another process cuts the padding off a segment when it leaves it.
            if (!input.has(FrameCheck.HEADER_BYTES + 1)) {
                return false;
            }
            ByteBuffer header = input.next(FrameCheck.HEADER_BYTES);
            length = header.getInt();
            if (length <= 0) {
                continue;
            }
            key = header.getLong();
            int claimed = header.getInt();
            if (length <= input.remaining() && claimed == check.of(offset, length, key)) {
                end = input.position() + length;
                segment.noteFrame(key, offset);
                return true;
            }
        }
    }

    long key() {
        return key;
    }

    /** The offset just after this frame. */
    long end() {
        return end;
    }

    /** Reads this frame's batch, once. */
    byte[] batch() throws IOException {
        return input.bytes(length);
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
