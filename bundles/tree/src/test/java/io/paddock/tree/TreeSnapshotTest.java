package io.paddock.tree;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.AclEntry;
import io.paddock.api.replication.Snapshot;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.protocol.CreateMode;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.WriteRequest;
import io.paddock.wire.MalformedException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TreeSnapshotTest {
    private final Leader leader = new Leader();

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void aFollowerThatRestartsFromSnapshotsStaysIdenticalToTheLeader(long seed) {
        var random = new Random(seed);
        for (int step = 1; step <= 3_000; step++) {
            String path = randomPath(random);
            switch (random.nextInt(10)) {
                case 0 -> leader.run(Leader.set(path, "v" + step, -1));
                case 1, 2 -> leader.run(Leader.delete(path));
                case 3 -> leader.multi(Leader.create(path, CreateMode.PERSISTENT), Leader.delete(randomPath(random)));
                case 4 ->
                    leader.run(new WriteRequest.SetAcl(
                            NodePath.of(path), List.of(Leader.OPEN.get(0), new AclEntry(1, "digest", "u:h")), -1));
                default ->
                    leader.run(Leader.create(path, List.of(CreateMode.values()).get(random.nextInt(7))));
            }
            if (step % 250 == 0) {
                leader.follower = load(items(leader.follower));
            }
            if (step % 1_100 == 0) {
                leader.apply(new Txn.Closed(Leader.SESSION, SessionEnd.CLOSED));
                leader.open();
            }
        }
        assertThat(leader.tree.nodeCount()).isGreaterThan(200);
        assertThat(text(leader.follower)).isEqualTo(text(leader.tree));
        for (Tree twin : List.of(leader.follower, load(items(leader.tree)))) {
            assertThat(twin.digest()).isEqualTo(leader.tree.digest());
            assertThat(twin.dataBytes()).isEqualTo(leader.tree.dataBytes());
            assertThat(twin.heapBytes()).isEqualTo(leader.tree.heapBytes());
        }
        assertThat(leader.follower.reapable()).containsExactlyElementsOf(leader.tree.reapable());
        assertThat(leader.follower.session(Leader.SESSION).ephemerals())
                .containsExactlyElementsOf(leader.tree.session(Leader.SESSION).ephemerals());
    }

    @Test
    void aTreeDeeperThanTheStackIsWrittenAndLoaded() throws InterruptedException {
        var depth = new AtomicInteger();
        var smallStack = new Thread(
                null,
                () -> {
                    for (int level = 1; level <= 2_000; level++) {
                        leader.run(Leader.create("/d".repeat(level), CreateMode.PERSISTENT));
                    }
                    depth.set(load(items(leader.tree)).find(NodePath.of("/d")).descendantCount() + 1);
                },
                "small stack",
                1);
        smallStack.start();
        smallStack.join();
        assertThat(depth).hasValue(2_000);
    }

    @Test
    void aSnapshotThatLacksAnyOneNodeOrOwnerIsRefused() {
        leader.run(Leader.create("/a", CreateMode.PERSISTENT));
        leader.run(Leader.create("/a/b", CreateMode.EPHEMERAL));
        List<Snapshot.Item> items = items(leader.tree);
        for (Snapshot.Item lost : items) {
            List<Snapshot.Item> rest = new ArrayList<>(items);
            rest.remove(lost);
            assertThatThrownBy(() -> load(rest)).isInstanceOf(MalformedException.class);
        }
    }

    /** The names sort on both sides of the slash. */
    private static String randomPath(Random random) {
        List<String> names = List.of("/a", "/a-", "/a0", "/é");
        return random.ints(1 + random.nextInt(4), 0, names.size())
                .mapToObj(names::get)
                .collect(Collectors.joining());
    }

    private static List<Snapshot.Item> items(Tree tree) {
        List<Snapshot.Item> items = new ArrayList<>();
        new TreeSnapshot(tree, null).items().forEachRemaining(items::add);
        return items;
    }

    private static Tree load(List<Snapshot.Item> items) {
        Snapshot.Builder builder = TreeSnapshot.builder();
        items.forEach(item -> builder.add(item.key(), item.value()));
        return ((TreeSnapshot) builder.build()).tree();
    }

    private static List<String> text(Tree tree) {
        return items(tree).stream()
                .map(item -> HexFormat.of().formatHex(item.key()) + "="
                        + HexFormat.of().formatHex(item.value()))
                .toList();
    }
}
