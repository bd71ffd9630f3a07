package io.paddock.storage.file;

import static java.nio.file.StandardOpenOption.READ;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file through a buffer. */
final class Input implements Closeable {
    /** Reads some bytes from {@code position} on, and returns how many. */
    @FunctionalInterface
    interface Source {
        int read(ByteBuffer target, long position) throws IOException;
    }

    private final Source source;
    private final Closeable resource;
    private final long size;
    private final ByteBuffer buffer = ByteBuffer.allocate(128 << 10).limit(0);
    /** The offset in the file of the buffer's first byte. */
    private long start;

    /** Opens {@code file}, as if it ended at {@code limit} at the latest. */
    Input(Path file, long limit) throws IOException {
        size = Math.min(limit, Files.size(file));
        FileChannel channel = FileChannel.open(file, READ);
        source = channel::read;
        resource = channel;
    }

    /** Reads what has no known end, and needs no closing. */
    Input(Source source) {
        this.source = source;
        size = Long.MAX_VALUE;
        resource = () -> {};
    }

    long position() {
        return start + buffer.position();
    }

    long remaining() {
        return size - position();
    }

    void seek(long position) {
        if (position >= start && position <= start + buffer.limit()) {
            buffer.position((int) (position - start));
        } else {
            start = position;
            buffer.limit(0);
        }
    }

    /** The buffer, holding at least the next {@code count} bytes. Reading from it moves the position. */
    ByteBuffer next(int count) throws IOException {
        if (!has(count)) {
            throw endsEarly();
        }
        return buffer;
    }

    /** Reads ahead. Unlike {@link #remaining}, it notices that the file has been cut since it was opened. */
    boolean has(int count) throws IOException {
        if (buffer.remaining() < count) {
            start = position();
            buffer.compact().limit((int) Math.min(buffer.capacity(), Math.max(0, size - start)));
            while (buffer.position() < count) {
                if (source.read(buffer, start + buffer.position()) <= 0) {
                    break;
                }
            }
            buffer.flip();
        }
        return buffer.remaining() >= count;
    }

    byte[] bytes(int count) throws IOException {
        if (count > remaining()) {
            throw endsEarly();
        }
        byte[] bytes = new byte[count];
        for (int done = 0; done < count; ) {
            int step = Math.min(count - done, next(1).remaining());
            buffer.get(bytes, done, step);
            done += step;
        }
        return bytes;
    }

    /** Says where {@code cause} was met. */
    static IOException failure(Path file, long offset, IOException cause) {
        String what = cause instanceof FileSystemException ? cause.toString() : cause.getMessage();
        return new IOException(file + " at offset " + offset + ": " + what, cause);
    }

    private static EOFException endsEarly() {
        return new EOFException("the file ends too early");
    }

    @Override
    public void close() throws IOException {
        resource.close();
    }
}
