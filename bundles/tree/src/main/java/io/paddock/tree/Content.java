package io.paddock.tree;

import io.paddock.api.NodeKind;
import io.paddock.wire.BigEndian;
import io.paddock.wire.MalformedException;
import io.paddock.wire.Slice;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Packs a node's name, data and the metadata that every node has into one array, which snapshots store as it is:
 *
 * <pre>
 * name, flags, czxid, ctime, [owner or time to live], [mzxid, mtime, version], data
 * </pre>
 */
final class Content {
    private static final int KIND_MASK = 3;
    private static final int MODIFIED = 4;
    private static final int NULL_DATA = 8;

    // Offsets from the end of the name.
    private static final int CZXID = 1;
    private static final int CTIME = 9;
    private static final int LIFE = 17;
    // Offsets from the start of the part about the last change.
    private static final int MTIME = 8;
    private static final int VERSION = 16;
    private static final int MODIFICATION_BYTES = 20;

    /** The index is the kind's number on disk. */
    static final List<NodeKind> KINDS =
            List.of(NodeKind.PERSISTENT, NodeKind.EPHEMERAL, NodeKind.CONTAINER, NodeKind.TTL);

    private Content() {}

    /** {@code life} is the owner of an ephemeral node, or the time to live of a TTL node. */
    static byte[] created(Slice name, NodeKind kind, long life, @Nullable Slice data, long zxid, long time) {
        int flags = KINDS.indexOf(kind);
        byte[] packed = Keyed.pack(name, modificationOffset(flags) + Slice.lengthOf(data));
        int start = Keyed.keyEnd(packed);
        BigEndian.setLong(packed, start + CZXID, zxid);
        BigEndian.setLong(packed, start + CTIME, time);
        if (hasLife(flags)) {
            BigEndian.setLong(packed, start + LIFE, life);
        }
        return finish(packed, flags, data);
    }

    static byte[] modified(byte[] old, @Nullable Slice data, int version, long zxid, long time) {
        int at = modificationStart(old);
        byte[] packed = new byte[at + MODIFICATION_BYTES + Slice.lengthOf(data)];
        System.arraycopy(old, 0, packed, 0, at);
        BigEndian.setLong(packed, at, zxid);
        BigEndian.setLong(packed, at + MTIME, time);
        BigEndian.setInt(packed, at + VERSION, version);
        return finish(packed, (flags(old) & KIND_MASK) | MODIFIED, data);
    }

    /** Other data, with no trace of a change. */
    static byte[] rewritten(byte[] old, Slice data) {
        return finish(Arrays.copyOf(old, dataStart(old) + data.length()), flags(old) & ~NULL_DATA, data);
    }

    private static byte[] finish(byte[] packed, int flags, @Nullable Slice data) {
        packed[Keyed.keyEnd(packed)] = (byte) (data == null ? flags | NULL_DATA : flags);
        if (data != null) {
            System.arraycopy(data.array(), data.offset(), packed, packed.length - data.length(), data.length());
        }
        return packed;
    }

    /** Everything but the name. */
    static Slice stored(byte[] packed) {
        int start = Keyed.keyEnd(packed);
        return new Slice(packed, start, packed.length - start);
    }

    static byte[] restored(Slice name, Slice stored) {
        byte[] packed = Keyed.pack(name, stored.length());
        System.arraycopy(stored.array(), stored.offset(), packed, Keyed.keyEnd(packed), stored.length());
        if (stored.length() == 0 || dataStart(packed) > packed.length) {
            throw new MalformedException("a node's record is cut short");
        }
        return packed;
    }

    static NodeKind kind(byte[] packed) {
        return KINDS.get(flags(packed) & KIND_MASK);
    }

    static long czxid(byte[] packed) {
        return BigEndian.getLong(packed, Keyed.keyEnd(packed) + CZXID);
    }

    static long ctime(byte[] packed) {
        return BigEndian.getLong(packed, Keyed.keyEnd(packed) + CTIME);
    }

    static long life(byte[] packed) {
        return BigEndian.getLong(packed, Keyed.keyEnd(packed) + LIFE);
    }

    static long mzxid(byte[] packed) {
        return isModified(packed) ? BigEndian.getLong(packed, modificationStart(packed)) : czxid(packed);
    }

    static long mtime(byte[] packed) {
        return isModified(packed) ? BigEndian.getLong(packed, modificationStart(packed) + MTIME) : ctime(packed);
    }

    static int version(byte[] packed) {
        return isModified(packed) ? BigEndian.getInt(packed, modificationStart(packed) + VERSION) : 0;
    }

    static @Nullable Slice data(byte[] packed) {
        return (flags(packed) & NULL_DATA) != 0 ? null : new Slice(packed, dataStart(packed), dataLength(packed));
    }

    static int dataLength(byte[] packed) {
        return packed.length - dataStart(packed);
    }

    private static int flags(byte[] packed) {
        return packed[Keyed.keyEnd(packed)];
    }

    private static boolean isModified(byte[] packed) {
        return (flags(packed) & MODIFIED) != 0;
    }

    /** Ephemeral and TTL nodes have the odd numbers. */
    private static boolean hasLife(int flags) {
        return (flags & 1) != 0;
    }

    private static int modificationOffset(int flags) {
        return LIFE + (hasLife(flags) ? Long.BYTES : 0);
    }

    private static int modificationStart(byte[] packed) {
        return Keyed.keyEnd(packed) + modificationOffset(flags(packed));
    }

    private static int dataStart(byte[] packed) {
        return modificationStart(packed) + (isModified(packed) ? MODIFICATION_BYTES : 0);
    }
}
