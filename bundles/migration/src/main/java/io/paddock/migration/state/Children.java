package io.paddock.migration.state;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A node's children. The snapshot's are sorted once, which the tree needs anyway, and the log's are kept beside them. */
final class Children {
    private final List<Znode> loaded = new ArrayList<>(1);
    private boolean sorted;
    private @Nullable TreeMap<Znode, Znode> created;

    /** Adds a child from the snapshot, before any other call. */
    void load(Znode child) {
        loaded.add(child);
    }

    @Nullable
    Znode get(Znode named) {
        int at = Collections.binarySearch(sortedLoaded(), named);
        if (at >= 0 && !loaded.get(at).deleted) {
            return loaded.get(at);
        }
        return created == null ? null : created.get(named);
    }

    /** Adds a child whose name is free. */
    void add(Znode child) {
        if (created == null) {
            created = new TreeMap<>();
        }
        created.put(child, child);
    }

    /** Returns whether there was such a child. */
    boolean remove(Znode named) {
        Znode child = get(named);
        if (child != null) {
            child.deleted = true;
            if (created != null) {
                created.remove(named);
            }
        }
        return child != null;
    }

    /** By name. Removed ones may be among them. */
    List<Znode> inOrder() {
        if (created != null) {
            sortedLoaded().removeIf(child -> child.deleted);
            loaded.addAll(created.keySet());
            created = null;
            sorted = false;
        }
        return sortedLoaded();
    }

    private List<Znode> sortedLoaded() {
        if (!sorted) {
            loaded.sort(null);
            sorted = true;
        }
        return loaded;
    }
}
