package io.paddock.tree;

import io.paddock.api.AclEntry;
import io.paddock.api.Permission;
import io.paddock.protocol.Fields;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.List;

/** A node's access list. Equal lists share one instance, so identity is equality. */
public final class Acl {
    public static final String WORLD_SCHEME = "world";
    public static final String WORLD_ID = "anyone";

    public static final Acl OPEN = new Acl(List.of(new AclEntry(Permission.ALL, WORLD_SCHEME, WORLD_ID)));

    private static final AclPool POOL = new AclPool();

    private final List<AclEntry> entries;
    private final int worldPermissions;

    Acl(List<AclEntry> entries) {
        this.entries = List.copyOf(entries);
        this.worldPermissions = entries.stream()
                .filter(Acl::isWorld)
                .mapToInt(AclEntry::permissions)
                .reduce(0, (a, b) -> a | b);
    }

    public static Acl of(List<AclEntry> entries) {
        return OPEN.entries.equals(entries) ? OPEN : POOL.share(entries);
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
