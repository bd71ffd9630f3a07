package io.paddock.tree;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.AclEntry;
import io.paddock.api.Permission;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class AclTest {
    /** "Aa" and "BB" have the same hash code, and so do all their combinations. */
    private static List<AclEntry> collidingEntries() {
        return IntStream.range(0, 256)
                .mapToObj(
                        i -> Integer.toBinaryString(256 + i).replace("0", "Aa").replace("1", "BB"))
                .map(id -> new AclEntry(Permission.ALL, "digest", id))
                .toList();
    }

    @Test
    void listsWhoseHashesCollideStayApart() {
        List<AclEntry> entries = collidingEntries();
        assertThat(entries.stream().map(AclEntry::hashCode).distinct()).hasSize(1);
        assertThat(entries.stream().map(entry -> Acl.of(List.of(entry))).toList())
                .flatExtracting(Acl::entries)
                .isEqualTo(entries);
    }

    @Test
    void collidingEntriesHaveAnOrderByWhichAHashSetFindsThem() {
        assertThat(new TreeSet<>(collidingEntries())).hasSize(256);
    }

    @Test
    void equalListsShareOneInstance() {
        assertThat(Acl.of(collidingEntries())).isSameAs(Acl.of(collidingEntries()));
    }
}
