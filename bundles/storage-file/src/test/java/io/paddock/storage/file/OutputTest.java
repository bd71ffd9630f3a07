package io.paddock.storage.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class OutputTest {
    private static final int BLOCK = 16;

    /** A power cut can stop a write after any sector, so what is in the file must only ever be rewritten as it is. */
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void wholeBlocksAreWrittenAndNoEarlierByteEverChanges(long seed) throws IOException {
        var random = new Random(seed);
        byte[] wanted = new byte[20_000];
        random.nextBytes(wanted);
        int end = random.nextInt(100);
        byte[] file = Arrays.copyOf(Arrays.copyOf(wanted, end), wanted.length);
        Output.Drain drain = (bytes, position) -> {
            assertThat(position % BLOCK + bytes.remaining() % BLOCK).isZero();
            for (int at = (int) position; bytes.hasRemaining(); at++) {
                byte written = bytes.get();
                assertThat(file[at]).isIn((byte) 0, written);
                file[at] = written;
            }
        };
        var output = new Output(
                drain, end, ByteBuffer.allocate(8 * BLOCK), BLOCK, Arrays.copyOfRange(file, end - end % BLOCK, end));

        while (end < wanted.length - 400) {
            int length = random.nextInt(random.nextBoolean() ? 20 : 300);
            output.room(1).put(wanted[end++]);
            output.put(Arrays.copyOfRange(wanted, end, end + length));
            end += length;
            assertThat(output.position()).isEqualTo(end);
            if (random.nextBoolean()) {
                output.flush();
                assertThat(file).isEqualTo(Arrays.copyOf(Arrays.copyOf(wanted, end), file.length));
            }
        }
    }
}
