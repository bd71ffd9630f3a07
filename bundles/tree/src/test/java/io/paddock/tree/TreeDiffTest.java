package io.paddock.tree;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Snapshot.Difference;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.protocol.CreateMode;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.WriteRequest;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TreeDiffTest {
    private final Leader leader = new Leader();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void skippingWhatIsSharedFindsTheSameAsComparingEveryRecord(long seed) {
        var random = new Random(seed);
        List<TreeSnapshot> past = new ArrayList<>(List.of(new TreeSnapshot(Tree.INITIAL, null)));
        for (int round = 0; round < 40; round++) {
            // Pages split while the tree grows, and merge while it shrinks.
            int deletes = round < 25 ? 1 : 7;
            for (int step = random.nextInt(1 << random.nextInt(12)); step >= 0; step--) {
                change(random, deletes);
            }
            if (round % 9 == 8) {
                leader.apply(new Txn.Closed(Leader.SESSION, SessionEnd.CLOSED));
                past.add(snapshot());
                leader.open();
            }
            var now = new TreeSnapshot(leader.tree, round % 2 == 0 ? null : new byte[] {1});
            for (TreeSnapshot then : List.of(past.get(past.size() - 1), past.get(random.nextInt(past.size())))) {
                assertThat(differences(then, now)).isEqualTo(differences(then, new Opaque(now)));
                assertThat(differences(now, then)).isEqualTo(differences(now, new Opaque(then)));
            }
            past.add(now);
        }
        assertThat(differences(past.get(0), snapshot())).hasSizeGreaterThan(100);
    }

    private void change(Random random, int deletes) {
        String parent = List.of("", "/a", "/a-", "/a/é").get(random.nextInt(4));
        String path = random.nextInt(20) == 0 && !parent.isEmpty() ? parent : parent + "/" + random.nextInt(1_500);
        int kind = random.nextInt(10);
        if (kind < deletes) {
            leader.run(Leader.delete(path));
        } else if (kind == 7) {
            leader.run(Leader.set(path, "v" + random.nextInt(), -1));
        } else if (kind == 8) {
            leader.run(new WriteRequest.SetAcl(NodePath.of(path), Leader.OPEN, -1));
        } else {
            boolean ephemeral = kind == 9 && !path.equals(parent);
            leader.run(Leader.create(path, ephemeral ? CreateMode.EPHEMERAL : CreateMode.PERSISTENT));
        }
    }

    @Test
    void oneChangeAmongManyChildrenCostsOnlyItsOwnRecords() {
        for (int i = 0; i < 40_000; i++) {
            leader.run(Leader.create("/" + i, CreateMode.PERSISTENT));
        }
        TreeSnapshot before = snapshot();
        leader.run(Leader.set("/20000", "new", -1));
        // The header, the session and the node.
        assertThat(differences(before, snapshot())).hasSize(3);

        var threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = threads.getCurrentThreadAllocatedBytes();
        differences(before, snapshot());
        assertThat(threads.getCurrentThreadAllocatedBytes() - allocated).isLessThan(40_000);
    }

    private TreeSnapshot snapshot() {
        return new TreeSnapshot(leader.tree, null);
    }

    private static List<List<ByteBuffer>> differences(Snapshot earlier, Snapshot later) {
        List<List<ByteBuffer>> found = new ArrayList<>();
        later.differencesFrom(earlier, difference -> found.add(comparable(difference)));
        return found;
    }

    private static List<ByteBuffer> comparable(Difference difference) {
        return Stream.of(difference.key(), difference.before(), difference.after())
                .map(bytes -> bytes == null ? null : ByteBuffer.wrap(bytes))
                .toList();
    }

    /** Shows nothing but its records, so that each is compared. */
    private record Opaque(Snapshot inner) implements Snapshot {
        @Override
        public long zxid() {
            return inner.zxid();
        }

        @Override
        public byte[] membership() {
            return inner.membership();
        }

        @Override
        public Iterator<Item> items() {
            return inner.items();
        }
    }
}
