package io.paddock.wire;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads fields in order. Every length is checked against the bytes present before anything is allocated, and a field
 * that is cut short throws {@link MalformedException}.
 */
public final class WireReader {
    private final byte[] bytes;
    private final int end;
    private int position;

    public WireReader(byte[] bytes) {
        this(bytes, 0, bytes.length);
    }

    public WireReader(Slice slice) {
        this(slice.array(), slice.offset(), slice.length());
    }

    public WireReader(byte[] bytes, int offset, int length) {
        this.bytes = bytes;
        this.position = offset;
        this.end = offset + length;
    }

    public int remaining() {
        return end - position;
    }

    public boolean hasRemaining() {
        return position < end;
    }

    public byte readByte() {
        return bytes[take(1)];
    }

    public boolean readBoolean() {
        return readByte() != 0;
    }

    public int readInt() {
        return BigEndian.getInt(bytes, take(Integer.BYTES));
    }

    public long readLong() {
        return BigEndian.getLong(bytes, take(Long.BYTES));
    }

    /** The next {@code length} bytes, not copied. */
    public Slice readRaw(int length) {
        return new Slice(bytes, take(length), length);
    }

    /** Passes over {@code expected} if that is what comes next. */
    public boolean skip(byte[] expected) {
        int after = position + expected.length;
        boolean next = after <= end && Arrays.equals(bytes, position, after, expected, 0, expected.length);
        if (next) {
            position = after;
        }
        return next;
    }

    /** A length and that many bytes, not copied. The length -1 means null. */
    public @Nullable Slice readNullableSlice() {
        int length = readInt();
        return length == -1 ? null : readRaw(length);
    }

    public Slice readSlice() {
        return readRaw(readInt());
    }

    public byte @Nullable [] readNullableBytes() {
        Slice slice = readNullableSlice();
        return slice == null ? null : slice.toArray();
    }

    public byte[] readBytes() {
        return readSlice().toArray();
    }

    public @Nullable String readNullableString() {
        Slice slice = readNullableSlice();
        return slice == null ? null : slice.toText();
    }

    public String readString() {
        return readSlice().toText();
    }

    /** A byte that is an index into {@code choices}. */
    public <T> T readChoice(List<T> choices) {
        int index = readByte();
        if (index < 0 || index >= choices.size()) {
            throw new MalformedException("the unknown tag " + index);
        }
        return choices.get(index);
    }

    /** A count and that many items, each at least a byte long. */
    public <T> List<T> readList(Function<WireReader, T> item) {
        return readItems(readInt(), item);
    }

    public <T> List<T> readItems(int count, Function<WireReader, T> item) {
        if (count < 0 || count > remaining()) {
            throw new MalformedException("a list of " + count + " items where " + remaining() + " bytes remain");
        }
        List<T> items = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            items.add(item.apply(this));
        }
        return items;
    }

    private int take(int length) {
        if (length < 0 || length > remaining()) {
            throw new MalformedException("a field of " + length + " bytes where " + remaining() + " remain");
        }
        int start = position;
        position += length;
        return start;
    }
}
