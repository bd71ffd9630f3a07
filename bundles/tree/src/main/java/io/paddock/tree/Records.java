package io.paddock.tree;

import io.paddock.wire.Slice;
import io.paddock.wire.WireWriter;
import java.util.Arrays;

/** The keys and values of a {@link TreeSnapshot}'s records. {@link TreeLoader} reads them. */
final class Records {
    /** Stands for each slash in a node's key. */
    static final byte KEY_SEPARATOR = 0;

    private final WireWriter scratch = new WireWriter();

    static byte[] headerKey() {
        return new byte[] {TreeSnapshot.HEADER};
    }

    static byte[] keyOf(Session session) {
        return new WireWriter(1 + Long.BYTES)
                .writeByte(TreeSnapshot.SESSION)
                .writeLong(session.id())
                .toArray();
    }

    /** {@code path} has a {@link #KEY_SEPARATOR} before each name. */
    static byte[] nodeKey(Slice path) {
        byte[] key = new byte[1 + path.length()];
        key[0] = TreeSnapshot.NODE;
        System.arraycopy(path.array(), path.offset(), key, 1, path.length());
        return key;
    }

    /** The key of a child of the node whose key is the start of {@code key}. */
    static byte[] childKey(byte[] key, int parentKeyLength, Slice name) {
        byte[] child = Arrays.copyOf(key, parentKeyLength + 1 + name.length());
        child[parentKeyLength] = KEY_SEPARATOR;
        System.arraycopy(name.array(), name.offset(), child, parentKeyLength + 1, name.length());
        return child;
    }

    byte[] header(TreeSnapshot snapshot) {
        Tree tree = snapshot.tree();
        return scratch.clear()
                .writeLong(tree.zxid())
                .writeLong(tree.lastSessionId())
                .writeInt(tree.nodeCount())
                .writeBytes(snapshot.membership())
                .toArray();
    }

    byte[] valueOf(Session session) {
        session.writeTo(scratch.clear());
        return scratch.toArray();
    }

    byte[] valueOf(Node node) {
        scratch.clear().writeBoolean(node.isPlain());
        if (!node.isPlain()) {
            Family family = node.family();
            scratch.writeInt(node.aclVersion()).writeLong(family.everCreated()).writeLong(family.pzxid());
            node.acl().writeTo(scratch);
        }
        Slice content = Content.stored(node.packed);
        return scratch.writeRaw(content.array(), content.offset(), content.length())
                .toArray();
    }
}
