package io.paddock.tree;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.wire.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BTreeTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void behavesAsASortedSetAndLeavesOldVersionsAlone(long seed) {
        var random = new Random(seed);
        var model = new TreeSet<String>();
        random.ints(seed % 2 * 3_000, 0, 5_000).forEach(n -> model.add("k" + n));
        BTree tree = BTree.ofSorted(model.stream().map(BTreeTest::value).toList());
        Map<BTree, List<String>> versions = new HashMap<>();
        // It grows to three levels, and then shrinks to nothing.
        for (int step = 0; step < 20_000 || !model.isEmpty(); step++) {
            String key = "k" + random.nextInt(5_000);
            if (step < 20_000 && random.nextInt(3) > 0) {
                tree = tree.with(value(key));
                model.add(key);
            } else {
                key = step < 20_000 ? key : Objects.requireNonNullElse(model.ceiling(key), model.first());
                tree = tree.without(slice(key));
                model.remove(key);
            }
            String probe = "k" + random.nextInt(5_000);
            assertThat(tree.get(slice(probe)) != null).isEqualTo(model.contains(probe));
            if (step % 500 == 0) {
                versions.put(tree, List.copyOf(model));
            }
        }
        assertThat(tree).isEmpty();
        versions.forEach((version, keys) -> {
            List<String> visited = new ArrayList<>();
            version.forEach(value -> visited.add(Keyed.keyOf(value).toText()));
            assertThat(visited).isEqualTo(keys);
            assertThat(version.iterator(value -> Keyed.keyOf(value).toText()))
                    .toIterable()
                    .containsExactlyElementsOf(keys);
        });
    }

    @Test
    void keysOfAnyLengthAndBytesAreInUnsignedOrder() {
        var random = new Random(1);
        byte[] alphabet = {0, 1, (byte) 0xFF};
        var model = new TreeSet<byte[]>(Arrays::compareUnsigned);
        BTree tree = BTree.EMPTY;
        for (int i = 0; i < 5_000; i++) {
            byte[] key = new byte[random.nextInt(12)];
            for (int at = 0; at < key.length; at++) {
                key[at] = alphabet[random.nextInt(alphabet.length)];
            }
            assertThat(tree.get(Slice.of(key)) == null).isEqualTo(model.add(key));
            byte[] value = Keyed.pack(Slice.of(key), random.nextInt(9));
            Arrays.fill(value, Keyed.keyEnd(value), value.length, (byte) 7);
            tree = tree.with(value);
        }
        assertThat(tree.iterator(value -> Keyed.keyOf(value).toArray()))
                .toIterable()
                .containsExactlyElementsOf(model);
    }

    private static Slice slice(String key) {
        return Slice.of(key.getBytes(UTF_8));
    }

    private static Object value(String key) {
        return Keyed.pack(slice(key), 3);
    }
}
