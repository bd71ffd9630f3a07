package io.paddock.tree;

import io.paddock.api.replication.Snapshot.Item;
import java.util.Iterator;
import java.util.NoSuchElementException;

/** Yields a snapshot's records in key order, a little work at a time. {@link TreeLoader} is the reverse. */
final class TreeWalk implements Iterator<Item> {
    private final TreeSnapshot snapshot;
    private final Iterator<Session> sessions;
    private final NodeCursor nodes;
    private final Records records = new Records();
    private boolean headerDone;

    TreeWalk(TreeSnapshot snapshot) {
        this.snapshot = snapshot;
        this.sessions = snapshot.tree().sessions().iterator();
        this.nodes = new NodeCursor(snapshot.tree(), Records.KEY_SEPARATOR);
    }

    @Override
    public boolean hasNext() {
        return nodes.hasNext();
    }

    @Override
    public Item next() {
        if (!headerDone) {
            headerDone = true;
            return new Item(Records.headerKey(), records.header(snapshot));
        }
        if (sessions.hasNext()) {
            Session session = sessions.next();
            return new Item(Records.keyOf(session), records.valueOf(session));
        }
        if (!nodes.next()) {
            throw new NoSuchElementException();
        }
        return new Item(Records.nodeKey(nodes.path()), records.valueOf(nodes.node()));
    }
}
