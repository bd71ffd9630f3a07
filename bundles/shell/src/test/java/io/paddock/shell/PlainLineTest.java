package io.paddock.shell;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class PlainLineTest {
    @Test
    void wordsLoseOnlyTheirQuotes() {
        PlainLine line =
                PlainLine.of(" zk:create -p  /a/b '{\"c\": $d}' \"e f\" ").orElseThrow();
        assertThat(line.command()).isEqualTo("zk:create");
        assertThat(line.arguments()).containsExactly("-p", "/a/b", "{\"c\": $d}", "e f");
    }

    @Test
    void whateverGogoCouldReadMoreIntoIsLeftToIt() {
        assertThat(List.of(
                        "",
                        " ",
                        "a | b",
                        "a; b",
                        "a &",
                        "a > b",
                        "a = b",
                        "a $b",
                        "a \"$b\"",
                        "a (b)",
                        "a {b}",
                        "a [b]",
                        "a #b",
                        "a //b",
                        "a /*b*/",
                        "a ~",
                        "a b\\ c",
                        "a 'b'c",
                        "a 'b",
                        "a\nb",
                        "a b\n"))
                .allSatisfy(line -> assertThat(PlainLine.of(line)).as(line).isEmpty());
    }

    @Test
    void aLongLineIsReadToo() {
        assertThat(PlainLine.of("a ".repeat(50_000) + "b".repeat(1 << 20))
                        .orElseThrow()
                        .arguments())
                .hasSize(50_000);
    }
}
