package io.paddock.api.replication;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The committed state at one zxid. It is immutable, costs nothing to take, and may be read from any thread. */
@ProviderType
public interface Snapshot {
    /** The {@code last} of the newest entry in it, or 0. */
    long zxid();

    /** The newest {@link Entry#membership} up to {@link #zxid}, if there was one. */
    byte @Nullable [] membership();

    /** The whole state, zxid and membership included, in ascending unsigned order of keys. */
    Iterator<Item> items();

    /** One keyed record. Keys are not empty, and may be as long as a path. */
    record Item(byte[] key, byte[] value) {}

    /** Makes a snapshot from another's items, given in their order. It throws unchecked exceptions at nonsense. */
    @ProviderType
    interface Builder {
        void add(byte[] key, byte[] value);

        Snapshot build();
    }
}
