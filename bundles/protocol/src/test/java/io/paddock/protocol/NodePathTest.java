package io.paddock.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NodePathTest {
    @ParameterizedTest
    @ValueSource(strings = {"/", "/a", "/a/b", "/...", "/.a", "/a.", "/a b", "/é", "/\u4e2d", "/\uf900"})
    void validPaths(String path) {
        assertThat(NodePath.of(path).isValid()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "a",
                "/a/",
                "//",
                "//a",
                "/.",
                "/..",
                "/a/./b",
                "/a\0",
                "/\u001f",
                "/\u007f",
                "/\u009f",
                "/\ue000",
                "/\ufff0",
                "/\ud83d\ude00"
            })
    void invalidPaths(String path) {
        assertThat(NodePath.of(path).isValid()).isFalse();
    }

    @Test
    void bytesThatAreNotUtf8AreInvalid() {
        assertThat(NodePath.of(new byte[] {'/', (byte) 0xC0, (byte) 0xAF}).isValid())
                .isFalse();
    }

    @Test
    void ancestorsEqualAndHashLikeThePathsTheySpell() {
        List<NodePath> ancestors = new ArrayList<>();
        NodePath.of("/a/é/c").forEachAncestor(ancestors::add);
        assertThat(new HashSet<>(ancestors)).isEqualTo(Set.of(NodePath.ROOT, NodePath.of("/a"), NodePath.of("/a/é")));
        assertThat(NodePath.of("/a/é/c").parent()).isEqualTo(ancestors.get(2)).hasSameHashCodeAs(ancestors.get(2));
    }

    @ParameterizedTest
    @CsvSource({"/a/b, /a/b, 4", "/a/b, /a/c, 2", "/a/b, /a, 2", "/a/b, /a/bc, 2", "/ab, /a, 0", "/a, /, 0", "/, /, 0"})
    void aCommonAncestorEndsWithAWholeName(String one, String other, int length) {
        assertThat(NodePath.of(one).commonAncestorLength(NodePath.of(other))).isEqualTo(length);
        assertThat(NodePath.of(other).commonAncestorLength(NodePath.of(one))).isEqualTo(length);
    }

    @Test
    void sequenceNumbersStayPositivePastTheRangeOfAnInt() {
        assertThat(NodePath.of("/q-").withSequence(7)).hasToString("/q-0000000007");
        assertThat(NodePath.of("/q-").withSequence(Integer.MAX_VALUE + 1L)).hasToString("/q-2147483648");
        assertThat(NodePath.of("/q-").withSequence(12_345_678_901L)).hasToString("/q-12345678901");
    }
}
