package io.paddock.storage.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.storage.TransactionLog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SegmentSizeTest {
    @TempDir
    private Path folder;

    private List<Long> segmentSizesAfter(int batches, String key, long value) throws IOException {
        var provider = new FileLogProvider();
        // With syncs, sizes would be rounded to blocks on some file systems.
        provider.configure(Configs.with(FileLogConfig.class, Map.of(key, value, "forceSync", false)));
        try (TransactionLog log = provider.open(folder)) {
            log.truncateAfter(0);
            for (int batch = 1; batch <= batches; batch++) {
                log.append(batch, ByteBuffer.allocate(1008));
                log.flush();
            }
            try (Stream<Path> files = Files.list(folder)) {
                return files.filter(file -> file.getFileName().toString().startsWith("segment-"))
                        .sorted()
                        .map(file -> file.toFile().length())
                        .toList();
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "4, 4096", "65536, 65536"})
    void preAllocSizeLimitsTheZerosWrittenAhead(long kib, long zeros) throws IOException {
        assertThat(segmentSizesAfter(1, "preAllocSize", kib)).containsExactly(16 + 1024 + zeros);
    }

    @Test
    void txnLogSizeLimitBeginsNewSegments() throws IOException {
        assertThat(segmentSizesAfter(6, "txnLogSizeLimitInKb", 2)).containsExactly(2064L, 2064L, 2064L);
    }

    @Test
    void segmentsShrinkWithTheFreeSpace() {
        assertThat(SegmentSize.USUAL.within(100L << 30).limit()).isEqualTo(64 << 20);
        assertThat(SegmentSize.USUAL.within(32 << 20).limit()).isEqualTo(1 << 20);
        assertThat(SegmentSize.USUAL.within(0).limit()).isEqualTo(64 << 10);
    }
}
