package io.paddock.tree;

import io.paddock.api.AclEntry;
import io.paddock.api.Permission;
import io.paddock.protocol.Fields;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/** A node's access list. Nodes with equal lists share one instance. */
public final class Acl {
    public static final String WORLD_SCHEME = "world";
    public static final String WORLD_ID = "anyone";

    public static final Acl OPEN = new Acl(List.of(new AclEntry(Permission.ALL, WORLD_SCHEME, WORLD_ID)));

    // The key is the instance's own list, so an entry lasts as long as some node uses the ACL.
    private static final Map<List<AclEntry>, WeakReference<Acl>> SHARED = new WeakHashMap<>();

    private final List<AclEntry> entries;
    private final int worldPermissions;

    private Acl(List<AclEntry> entries) {
        this.entries = entries;
        this.worldPermissions = entries.stream()
                .filter(Acl::isWorld)
                .mapToInt(AclEntry::permissions)
                .reduce(0, (a, b) -> a | b);
    }

    public static Acl of(List<AclEntry> entries) {
        if (OPEN.entries.equals(entries)) {
            return OPEN;
        }
        synchronized (SHARED) {
            WeakReference<Acl> known = SHARED.get(entries);
            Acl acl = known == null ? null : known.get();
            if (acl == null) {
                acl = new Acl(List.copyOf(entries));
                SHARED.put(acl.entries, new WeakReference<>(acl));
            }
            return acl;
        }
    }

    public static boolean isWorld(AclEntry entry) {
        return entry.scheme().equals(WORLD_SCHEME) && entry.id().equals(WORLD_ID);
    }

    public List<AclEntry> entries() {
        return entries;
    }

    public boolean allowsAnyone(Permission permission) {
        return (worldPermissions & permission.bit()) != 0;
    }

    boolean isOpen() {
        return this == OPEN;
    }

    /** Most nodes are open, so that list is stored as an empty one, which no node can have. */
    void writeTo(WireWriter out) {
        Fields.writeAcl(out, isOpen() ? List.of() : entries);
    }

    static Acl read(WireReader in) {
        List<AclEntry> entries = Fields.readAcl(in);
        return entries.isEmpty() ? OPEN : of(entries);
    }
}
