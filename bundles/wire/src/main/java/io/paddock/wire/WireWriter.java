package io.paddock.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Collection;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Appends fields to an array that grows as needed. */
public final class WireWriter {
    private static final int RETAINED_CAPACITY = 2 << 20;

    private final int initialCapacity;
    private byte[] bytes;
    private int size;

    public WireWriter() {
        this(128);
    }

    public WireWriter(int initialCapacity) {
        this.initialCapacity = initialCapacity;
        this.bytes = new byte[initialCapacity];
    }

    public int size() {
        return size;
    }

    /** The backing array, valid up to {@link #size} and until the next write. */
    public byte[] array() {
        return bytes;
    }

    public byte[] toArray() {
        return Arrays.copyOf(bytes, size);
    }

    /** Empties the writer for reuse. An array that large messages have blown up is let go after the first small one. */
    public WireWriter clear() {
        if (bytes.length > RETAINED_CAPACITY && size < bytes.length / 16) {
            bytes = new byte[initialCapacity];
        }
        size = 0;
        return this;
    }

    public WireWriter writeByte(int value) {
        int at = reserve(1);
        bytes[at] = (byte) value;
        return this;
    }

    public WireWriter writeBoolean(boolean value) {
        return writeByte(value ? 1 : 0);
    }

    public WireWriter writeInt(int value) {
        int at = reserve(Integer.BYTES);
        BigEndian.setInt(bytes, at, value);
        return this;
    }

    public WireWriter writeLong(long value) {
        int at = reserve(Long.BYTES);
        BigEndian.setLong(bytes, at, value);
        return this;
    }

    /** Bytes with no length before them. */
    public WireWriter writeRaw(byte[] source, int offset, int length) {
        int at = reserve(length);
        System.arraycopy(source, offset, bytes, at, length);
        return this;
    }

    /** A length and the bytes; -1 for null. */
    public WireWriter writeSlice(@Nullable Slice slice) {
        return slice == null
                ? writeInt(-1)
                : writeInt(slice.length()).writeRaw(slice.array(), slice.offset(), slice.length());
    }

    public WireWriter writeBytes(byte @Nullable [] value) {
        return writeSlice(value == null ? null : Slice.of(value));
    }

    public WireWriter writeString(@Nullable String value) {
        return writeBytes(value == null ? null : value.getBytes(UTF_8));
    }

    public <T> WireWriter writeList(Collection<T> items, BiConsumer<WireWriter, T> item) {
        writeInt(items.size());
        for (T each : items) {
            item.accept(this, each);
        }
        return this;
    }

    /** Starts a part whose length goes before it. Pass the result to {@link #endLength}. */
    public int beginLength() {
        return reserve(Integer.BYTES);
    }

    public void endLength(int begun) {
        BigEndian.setInt(bytes, begun, size - begun - Integer.BYTES);
    }

    private int reserve(int length) {
        int start = size;
        if (length > bytes.length - start) {
            bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(start, length), bytes.length * 2));
        }
        size += length;
        return start;
    }
}
