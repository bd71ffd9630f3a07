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
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** A node's access list. Nodes with equal lists share one instance. */
public final class Acl {
    public static final String WORLD_SCHEME = "world";
    public static final String WORLD_ID = "anyone";

    /** Unknown to clients, who could otherwise send lists that all collide. Nothing iterates in hash order. */
    private static final long HASH_SEED = ThreadLocalRandom.current().nextLong();

    private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;

    public static final Acl OPEN = new Acl(List.of(new AclEntry(Permission.ALL, WORLD_SCHEME, WORLD_ID)));

    // The key is the instance itself, so an entry lasts as long as some node uses the ACL.
    private static final Map<Acl, WeakReference<Acl>> SHARED = new WeakHashMap<>();

    private final List<AclEntry> entries;
    private final int worldPermissions;
    private final int hash;

    private Acl(List<AclEntry> entries) {
        this.entries = entries;
        this.hash = hashOf(entries);
        this.worldPermissions = entries.stream()
                .filter(Acl::isWorld)
                .mapToInt(AclEntry::permissions)
                .reduce(0, (a, b) -> a | b);
    }

    public static Acl of(List<AclEntry> entries) {
        if (OPEN.entries.equals(entries)) {
            return OPEN;
        }
        var fresh = new Acl(List.copyOf(entries));
        synchronized (SHARED) {
            WeakReference<Acl> known = SHARED.get(fresh);
            Acl acl = known == null ? null : known.get();
            if (acl != null) {
                return acl;
            }
            SHARED.put(fresh, new WeakReference<>(fresh));
            return fresh;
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
        return equals(OPEN);
    }

    /** Most nodes are open, so that list is stored as an empty one, which no node can have. */
    void writeTo(WireWriter out) {
        Fields.writeAcl(out, isOpen() ? List.of() : entries);
    }

    static Acl read(WireReader in) {
        List<AclEntry> entries = Fields.readAcl(in);
        return entries.isEmpty() ? OPEN : of(entries);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other || (other instanceof Acl acl && hash == acl.hash && entries.equals(acl.entries));
    }

    @Override
    public int hashCode() {
        return hash;
    }

    private static int hashOf(List<AclEntry> entries) {
        long hash = HASH_SEED;
        for (AclEntry entry : entries) {
            hash = mix(mix(mix(hash, entry.permissions()), entry.scheme()), entry.id());
        }
        return (int) hash;
    }

    private static long mix(long hash, String text) {
        long mixed = mix(hash, text.length());
        for (int i = 0; i < text.length(); i++) {
            mixed = mix(mixed, text.charAt(i));
        }
        return mixed;
    }

    private static long mix(long hash, int value) {
        long product = (hash ^ value) * HASH_MULTIPLIER;
        return product ^ (product >>> Integer.SIZE);
    }
}
