package io.paddock.launcher.server;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import org.junit.jupiter.api.Test;

class ConsoleLoggingTest {
    @Test
    void neitherAMessageNorAnExceptionCanForgeALineOrReachTheTerminal() {
        String hostile = "a\n2027-01-01T00:00:00.000Z ERROR [Server] forged\r\033[2J\u2028";
        var event = new LoggingEvent(
                "",
                new LoggerContext().getLogger("library"),
                Level.WARN,
                "It sent {}",
                new IllegalStateException(hostile),
                new Object[] {hostile});

        String text = new ConsoleLogging.Line().doLayout(event);

        assertThat(text).doesNotContain("\r", "\033", "\u2028");
        assertThat(text.lines().skip(1)).isNotEmpty().allMatch(line -> line.startsWith("\t"));
    }
}
