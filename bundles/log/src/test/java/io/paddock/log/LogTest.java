package io.paddock.log;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.encoder.EchoEncoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

class LogTest {
    @TempDir
    Path folder;

    @Test
    void aFullFileRotatesAndTheOldestGoes() throws IOException {
        var logback = (LoggerContext) LoggerFactory.getILoggerFactory();
        Path logs = folder.resolve("100% (logs)");
        var file = new LogFile(logs.resolve("paddock.log"), 1000, 2).open(logback, new EchoEncoder<ILoggingEvent>());
        for (int i = 0; i < 500; i++) {
            file.doAppend(new LoggingEvent("", logback.getLogger("test"), Level.INFO, "line " + i, null, null));
        }
        file.stop();
        try (Stream<Path> files = Files.list(logs)) {
            assertThat(files.toList())
                    .allMatch(log -> log.toFile().length() < 1100)
                    .extracting(log -> log.getFileName().toString())
                    .containsExactlyInAnyOrder("paddock.log", "paddock.log.1", "paddock.log.2");
        }
        assertThat(logs.resolve("paddock.log")).content().contains("line 499");
    }

    @Test
    void detailIsPaddocksOwnUnlessALoggerIsNamed() {
        assertThat(Levels.parse("debug")).isEqualTo(Map.of("ROOT", Level.INFO, "io.paddock", Level.DEBUG));
        assertThat(Levels.parse("WARN, io.netty = TRACE"))
                .isEqualTo(Map.of("ROOT", Level.WARN, "io.netty", Level.TRACE));
    }
}
