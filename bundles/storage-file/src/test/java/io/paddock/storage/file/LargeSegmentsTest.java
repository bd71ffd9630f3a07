package io.paddock.storage.file;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.storage.TransactionLogProvider;
import io.paddock.storage.contract.TransactionLogContract;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Segments of the shipped size, within which a reader finds its place through the index. */
final class LargeSegmentsTest extends TransactionLogContract {
    @Override
    protected TransactionLogProvider provider() {
        return new FileLogProvider();
    }

    @Test
    void aSmallLogTakesLittleDiskAndLosesItsPaddingAtTheClose() throws IOException {
        assertThat(directory()).isEmptyDirectory();
        append(10, 10);
        Path segment = directory().resolve("segment-000000000000000a");
        assertThat(Files.size(segment)).isBetween(64L << 10, 65L << 10);
        reopen();
        assertThat(Files.size(segment)).isEqualTo(16 + 16 + 71);
    }

    @Test
    void aStoredCopyOfASegmentIsNotTakenForFramesAfterDamage() throws IOException {
        append(10, 100);
        Path segment = directory().resolve("segment-000000000000000a");
        reopen();
        byte[] before = Files.readAllBytes(segment);
        instance().truncateAfter(100);
        instance().append(110, ByteBuffer.wrap(before));
        append(120, 130);
        reopen();
        byte[] bytes = Files.readAllBytes(segment);
        bytes[before.length + 3] ^= 1;
        Files.write(segment, bytes);

        assertThat(readAfter(0)).containsExactly(10L, 20L, 30L, 40L, 50L, 60L, 70L, 80L, 90L, 100L, 120L, 130L);
        assertThat(instance().locate(100)).isEqualTo(segment + " at offset " + before.length);
    }
}
