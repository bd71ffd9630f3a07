package io.paddock.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A run of bytes inside an array that nobody changes while the slice is in use. */
public record Slice(byte[] array, int offset, int length) {
    public static Slice of(byte[] array) {
        return new Slice(array, 0, array.length);
    }

    /** 0 for null. */
    public static int lengthOf(@Nullable Slice slice) {
        return slice == null ? 0 : slice.length;
    }

    public byte[] toArray() {
        return Arrays.copyOfRange(array, offset, offset + length);
    }

    public String toText() {
        return new String(array, offset, length, UTF_8);
    }
}
