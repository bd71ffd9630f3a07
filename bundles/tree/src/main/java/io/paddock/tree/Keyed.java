package io.paddock.tree;

import io.paddock.wire.BigEndian;
import io.paddock.wire.Slice;
import java.util.Arrays;

/**
 * A value that a {@link BTree} can hold. Its key is the start of a packed array: an int length, then the bytes. A value
 * with no other field is stored as the bare array, which halves the memory of a small node.
 */
abstract class Keyed {
    static final int KEY_START = Integer.BYTES;

    final byte[] packed;

    Keyed(byte[] packed) {
        this.packed = packed;
    }

    /** The array of a value that is either a {@code Keyed} or a bare array. */
    static byte[] packedOf(Object value) {
        return value instanceof byte[] bare ? bare : ((Keyed) value).packed;
    }

    static int keyEnd(byte[] packed) {
        return KEY_START + BigEndian.getInt(packed, 0);
    }

    static Slice keyOf(Object value) {
        byte[] packed = packedOf(value);
        return new Slice(packed, KEY_START, keyEnd(packed) - KEY_START);
    }

    /** A value that is only a key, padded so that its {@link #head} is one read. */
    static byte[] bare(Slice key) {
        return pack(key, Math.max(0, Long.BYTES - key.length()));
    }

    /** An array that starts with {@code key}, with {@code spare} bytes after it. */
    static byte[] pack(Slice key, int spare) {
        byte[] packed = new byte[KEY_START + key.length() + spare];
        BigEndian.setInt(packed, 0, key.length());
        System.arraycopy(key.array(), key.offset(), packed, KEY_START, key.length());
        return packed;
    }

    /** Orders two values by the unsigned bytes of their keys. */
    static int compare(Object value, Object other) {
        byte[] key = packedOf(other);
        return compare(packedOf(value), key, KEY_START, keyEnd(key));
    }

    private static int compare(byte[] packed, byte[] key, int from, int to) {
        return Arrays.compareUnsigned(packed, KEY_START, keyEnd(packed), key, from, to);
    }

    /** As {@link Arrays#binarySearch(Object[], Object)}, for a key with this {@link #head}. */
    static int search(Object[] values, long head, byte[] key, int from, int to) {
        int low = 0;
        int high = values.length - 1;
        while (low <= high) {
            int middle = (low + high) >>> 1;
            byte[] packed = packedOf(values[middle]);
            long other = head(packed, KEY_START, keyEnd(packed));
            int order = other != head ? Long.compareUnsigned(other, head) : compare(packed, key, from, to);
            if (order == 0) {
                return middle;
            }
            if (order < 0) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        return ~low;
    }

    /** A key's first eight bytes, padded with zeros. Keys whose heads differ are in the order of their heads. */
    static long head(byte[] key, int from, int to) {
        int length = to - from;
        if (from + Long.BYTES <= key.length) {
            long word = BigEndian.getLong(key, from);
            return length >= Long.BYTES ? word : word & ~(-1L >>> (Byte.SIZE * length));
        }
        long head = 0;
        for (int i = 0; i < length; i++) {
            head |= (key[from + i] & 0xFFL) << (Long.SIZE - Byte.SIZE * (i + 1));
        }
        return head;
    }
}
