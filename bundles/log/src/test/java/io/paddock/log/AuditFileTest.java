package io.paddock.log;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.encoder.EchoEncoder;
import io.paddock.api.admin.Audit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class AuditFileTest {
    private final Queue<Runnable> syncs = new ArrayDeque<>();
    private final LoggerContext logback = (LoggerContext) LoggerFactory.getILoggerFactory();
    private final Logger audit = logback.getLogger(Audit.LOGGER);

    @TempDir
    Path folder;

    @BeforeEach
    void route() {
        AuditFile.route(logback, Optional.of(folder), new EchoEncoder<ILoggingEvent>(), syncs::add);
    }

    @Test
    void linesShareASyncAndALaterLineGetsAnother() {
        assertThat(syncs).isEmpty();
        audit.info("one");
        audit.info("two");
        assertThat(folder.resolve("zookeeper_audit.log")).content().contains("one", "two");
        assertThat(syncs).hasSize(1);

        syncs.remove().run();
        audit.info("three");
        assertThat(syncs).hasSize(1);
    }

    @Test
    void aSyncCoversTheFileItsNameAndWhatWasRotatedMeanwhile() throws IOException {
        Path file = folder.resolve("zookeeper_audit.log");
        Path rotated = Files.writeString(folder.resolve("zookeeper_audit.log.1"), "older");
        Path events = folder.resolve("events.jfr");
        audit.info("one");

        try (var recording = new Recording()) {
            recording.enable("jdk.FileForce").withoutThreshold();
            recording.start();
            syncs.remove().run();
            recording.dump(events);
        }

        assertThat(RecordingFile.readAllEvents(events))
                .extracting(event -> event.getString("path"))
                .containsSubsequence(file.toString(), rotated.toString(), folder.toString());
    }
}
