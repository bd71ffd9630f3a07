package io.paddock.shell.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.json.Fields;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OutputTest {
    private final StringBuilder shown = new StringBuilder();
    private final SafeOutput terminal = new SafeOutput(shown::append);

    private Output output(boolean json) {
        return new Output(new PrintStream(terminal), new PrintStream(terminal), json);
    }

    @Test
    void noControlCodeButLineEndsAndTabsGetsThrough() throws IOException {
        terminal.write("a\033[2J\tb\r\n\rc\u009b$1\u202e".getBytes(UTF_8));
        terminal.write(0x9b);
        assertThat(shown).hasToString("a\\u001b[2J\tb\n\\u000dc\\u009b$1\\u202e\uFFFD");
    }

    @Test
    void aCharacterMayBeSplitAcrossWrites() throws IOException {
        String text = "é€".repeat(5_000);
        byte[] bytes = text.getBytes(UTF_8);
        terminal.write(bytes, 0, 1);
        terminal.write(bytes, 1, bytes.length - 1);
        assertThat(shown).hasToString(text);
    }

    @Test
    void aTableIsAlignedAndACellStaysOnItsLine() throws IOException {
        Output out = output(false);
        out.list(Stream.of(
                new Fields().with("name", "a\nb").with("dataBytes", 5).with("live", true),
                new Fields().with("name", null).with("dataBytes", 120).with("live", false)));
        out.flush();
        assertThat(shown.toString().lines())
                .containsExactly(
                        "NAME      DATA BYTES  LIVE", "a\\u000ab           5  yes", "-                120  no");
    }

    @Test
    void aLongTableIsPrintedBeforeItEnds() throws IOException {
        Listing listing = output(false).listing();
        for (int i = 0; i < 5_000; i++) {
            listing.add(new Fields().with("number", i));
        }
        assertThat(shown.toString()).startsWith("NUMBER\n     0\n").contains("\n  2000\n");
    }

    @Test
    void jsonKeepsTypesAndSurvivesTheTerminalFilter() throws IOException {
        Output out = output(true);
        out.list(Stream.of(new Fields()
                .with("text", "\"é\033\u009b")
                .with("n", 1L)
                .with("none", null)
                .with("all", List.of(true))));
        out.flush();
        assertThat(shown)
                .hasToString("[{\"text\":\"\\\"\\u00E9\\u001B\\u009B\",\"n\":1,\"none\":null,\"all\":[true]}]\n");
    }
}
