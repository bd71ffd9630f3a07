package io.paddock.tree;

import io.paddock.api.AclEntry;
import io.paddock.api.Permission;
import io.paddock.protocol.Fields;
import io.paddock.wire.Slice;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.List;

/** A node's access list. Equal lists share one instance, so identity is equality. */
public final class Acl {
    public static final String WORLD_SCHEME = "world";
    public static final String WORLD_ID = "anyone";

    public static final Acl OPEN = new Acl(Fields.OPEN_ACL, 0, Slice.of(new byte[0]));

    /** The objects of a list and its place in the pool, and those of one entry. */
    private static final int LIST_BYTES = 320;

    private static final int ENTRY_BYTES = 120;

    private static final AclPool POOL = new AclPool();

    private final List<AclEntry> entries;
    private final int worldPermissions;
    private final Slice serial;
    private final long hash;
    private final long heapBytes;

    Acl(List<AclEntry> entries, long serial, Slice encoded) {
        this.serial = Slice.of(new WireWriter(Long.BYTES).writeLong(serial).toArray());
        this.hash = Hashes.ofBytes(encoded.array(), encoded.offset(), encoded.length());
        // The text is kept twice: in the entries, and as the pool's key.
        this.heapBytes = LIST_BYTES + (long) ENTRY_BYTES * entries.size() + 2L * encoded.length();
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

    /** Tells this list from all others in this process. */
    Slice serial() {
        return serial;
    }

    long hash() {
        return hash;
    }

    long heapBytes() {
        return heapBytes;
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
