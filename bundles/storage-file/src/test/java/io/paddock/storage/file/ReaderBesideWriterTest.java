package io.paddock.storage.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class ReaderBesideWriterTest {
    @Test
    void paddingThatIsCutOffDuringAReadEndsTheSegment(@TempDir Path directory) throws IOException {
        var provider = new FileLogProvider(64 << 20);
        try (var writer = provider.open(directory)) {
            // With its padding, this is more than a reader takes in at once.
            writer.append(1, ByteBuffer.allocate(100_000));
            writer.flush();
            writer.sync();
            var seen = new ArrayList<Long>();
            try (var reader = provider.openToRead(directory).orElseThrow()) {
                reader.read(0, (key, batch) -> {
                    writer.truncateAfter(key);
                    return seen.add(key);
                });
            }
            assertThat(seen).containsExactly(1L);
        }
    }
}
