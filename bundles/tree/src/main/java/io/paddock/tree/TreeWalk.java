package io.paddock.tree;

import io.paddock.api.replication.Snapshot.Item;
import io.paddock.wire.Slice;
import io.paddock.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;

/** Yields a snapshot's records in key order, a little work at a time. {@link TreeLoader} is the reverse. */
final class TreeWalk implements Iterator<Item> {
    /** Siblings still to visit, and how much of the key their parent takes up. */
    private record Level(Iterator<Object> siblings, int parentKeyLength) {}

    private final TreeSnapshot snapshot;
    private final Iterator<Session> sessions;
    private final Deque<Level> levels = new ArrayDeque<>();
    private final WireWriter value = new WireWriter();

    private boolean headerDone;
    private boolean rootDone;
    private byte[] lastKey = {TreeSnapshot.NODE};

    TreeWalk(TreeSnapshot snapshot) {
        this.snapshot = snapshot;
        this.sessions = snapshot.tree().sessions().iterator();
    }

    @Override
    public boolean hasNext() {
        return !rootDone || !levels.isEmpty();
    }

    @Override
    public Item next() {
        value.clear();
        if (!headerDone) {
            headerDone = true;
            return header();
        }
        if (sessions.hasNext()) {
            return session(sessions.next());
        }
        if (!rootDone) {
            rootDone = true;
            return node(snapshot.tree().root);
        }
        Level level = levels.getFirst();
        Node node = Node.expand(level.siblings().next());
        if (!level.siblings().hasNext()) {
            levels.removeFirst();
        }
        Slice name = Keyed.keyOf(node);
        int nameStart = level.parentKeyLength() + 1;
        lastKey = Arrays.copyOf(lastKey, nameStart + name.length());
        lastKey[nameStart - 1] = 0;
        System.arraycopy(name.array(), name.offset(), lastKey, nameStart, name.length());
        return node(node);
    }

    private Item header() {
        Tree tree = snapshot.tree();
        value.writeLong(tree.zxid())
                .writeLong(tree.lastSessionId())
                .writeInt(tree.nodeCount())
                .writeBytes(snapshot.membership());
        return new Item(new byte[] {TreeSnapshot.HEADER}, value.toArray());
    }

    private Item session(Session session) {
        session.writeTo(value);
        return new Item(
                new WireWriter(1 + Long.BYTES)
                        .writeByte(TreeSnapshot.SESSION)
                        .writeLong(session.id())
                        .toArray(),
                value.toArray());
    }

    private Item node(Node node) {
        Family family = node.family();
        if (family.size() > 0) {
            levels.addFirst(new Level(family.children().iterator(), lastKey.length));
        }
        value.writeBoolean(node.isPlain());
        if (!node.isPlain()) {
            node.acl()
                    .writeTo(value.writeInt(node.aclVersion())
                            .writeLong(family.everCreated())
                            .writeLong(family.pzxid()));
        }
        Slice content = Content.stored(node.packed);
        return new Item(
                lastKey,
                value.writeRaw(content.array(), content.offset(), content.length())
                        .toArray());
    }
}
