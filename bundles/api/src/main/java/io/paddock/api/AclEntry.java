package io.paddock.api;

import java.util.Comparator;

/** Gives {@code permissions}, a sum of {@link Permission} bits, to whoever matches {@code id} under {@code scheme}. */
public record AclEntry(int permissions, String scheme, String id) implements Comparable<AclEntry> {
    private static final Comparator<AclEntry> ORDER =
            Comparator.comparing(AclEntry::scheme).thenComparing(AclEntry::id).thenComparingInt(AclEntry::permissions);

    /** An order keeps a hash table fast when a client has chosen entries that collide. */
    @Override
    public int compareTo(AclEntry other) {
        return ORDER.compare(this, other);
    }

    public boolean allows(Permission permission) {
        return (permissions & permission.bit()) != 0;
    }
}
