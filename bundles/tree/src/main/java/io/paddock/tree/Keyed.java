package io.paddock.tree;

import io.paddock.wire.BigEndian;
import io.paddock.wire.Slice;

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

    /** An array that starts with {@code key}, with {@code spare} bytes after it. */
    static byte[] pack(Slice key, int spare) {
        byte[] packed = new byte[KEY_START + key.length() + spare];
        BigEndian.setInt(packed, 0, key.length());
        System.arraycopy(key.array(), key.offset(), packed, KEY_START, key.length());
        return packed;
    }
}
