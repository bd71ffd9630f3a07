package io.paddock.tree;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.ErrorCode;
import io.paddock.protocol.CreateMode;
import io.paddock.protocol.WriteRequest.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrailTest {
    /** Names that begin with one another, and ones that differ only past their heads. */
    private static final List<String> NAMES = List.of("a", "ab", "abcdefgh", "abcdefghi", "abcdefghj");

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aMultiThatRoamsTheTreeEndsWhereItsOperationsDoOneByOne(long seed) {
        var random = new Random(seed);
        var oneByOne = new Leader();
        var together = new Leader();
        for (int round = 0; round < 30; round++) {
            Operation[] allowed = Stream.generate(() -> operation(random))
                    .limit(100)
                    .filter(operation -> oneByOne.run(operation) == ErrorCode.OK)
                    .toArray(Operation[]::new);
            assertThat(together.multi(allowed)).isInstanceOf(Txn.Write.class);
            assertThat(outline(together.tree)).isEqualTo(outline(oneByOne.tree)).isEqualTo(outline(together.follower));
        }
        assertThat(together.tree.nodeCount()).isGreaterThan(40);
    }

    private static Operation operation(Random random) {
        String path = random.ints(1 + random.nextInt(3), 0, NAMES.size())
                .mapToObj(index -> "/" + NAMES.get(index))
                .collect(Collectors.joining());
        return switch (random.nextInt(4)) {
            case 0 -> Leader.delete(path);
            case 1 -> Leader.set(path, "x".repeat(random.nextInt(9)), -1);
            default -> Leader.create(path, CreateMode.PERSISTENT);
        };
    }

    private static List<String> outline(Tree tree) {
        List<String> lines = new ArrayList<>();
        for (var nodes = new NodeCursor(tree); nodes.next(); ) {
            Node node = nodes.node();
            lines.add(nodes.path().toText()
                    + List.of(node.version(), node.dataLength(), node.stat().cversion(), node.descendantCount()));
        }
        return lines;
    }
}
