package io.paddock.storage.file;

import io.paddock.api.storage.DurableFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Writes a file through a buffer that it borrows. */
final class Output {
    /** Takes all of the bytes, which belong at {@code position}. */
    @FunctionalInterface
    interface Drain {
        void write(ByteBuffer bytes, long position) throws IOException;
    }

    private static final byte[] ZEROS = new byte[DirectIo.BLOCK_BYTES];

    private final Drain drain;
    private final ByteBuffer buffer;
    private final int blockBytes;

    /** The offset of the buffer's first byte. */
    private long written;

    /** How many bytes at the start of the buffer are in the file already. */
    private int kept;

    Output(FileChannel channel, long position, ByteBuffer buffer) {
        this((bytes, at) -> DurableFiles.write(channel, bytes, at), position, buffer);
    }

    Output(Drain drain, long position, ByteBuffer buffer) {
        this(drain, position, buffer, 1, new byte[0]);
    }

    /**
     * Writes only whole blocks: the last is filled with zeros, and written again with what follows.
     *
     * @param begun what the file holds between the start of a block and {@code position}
     */
    Output(Drain drain, long position, ByteBuffer buffer, int blockBytes, byte[] begun) {
        this.drain = drain;
        this.blockBytes = blockBytes;
        this.written = position - begun.length;
        this.kept = begun.length;
        this.buffer = buffer.clear().put(begun);
    }

    /** A buffer to borrow. It is direct, which saves each write a copy. */
    static ByteBuffer newBuffer() {
        return DirectIo.newBuffer(1 << 20);
    }

    long position() {
        return written + buffer.position();
    }

    /** The buffer, with room for {@code count} more bytes. */
    ByteBuffer room(int count) throws IOException {
        if (buffer.remaining() < count) {
            flush();
        }
        return buffer;
    }

    void put(byte[] bytes) throws IOException {
        if (bytes.length <= buffer.remaining()) {
            buffer.put(bytes);
        } else {
            put(ByteBuffer.wrap(bytes));
        }
    }

    void put(ByteBuffer bytes) throws IOException {
        while (bytes.remaining() > buffer.remaining()) {
            int step = buffer.remaining();
            buffer.put(bytes.slice(bytes.position(), step));
            bytes.position(bytes.position() + step);
            flush();
        }
        buffer.put(bytes);
    }

    void flush() throws IOException {
        int count = buffer.position();
        if (count == kept) {
            return;
        }
        int whole = count - count % blockBytes;
        buffer.put(ZEROS, 0, Math.floorMod(-count, blockBytes));
        drain.write(buffer.flip(), written);
        buffer.limit(count).position(whole).compact();
        written += whole;
        kept = count - whole;
    }
}
