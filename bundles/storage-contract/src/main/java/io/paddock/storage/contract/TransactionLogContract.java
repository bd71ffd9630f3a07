package io.paddock.storage.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.storage.TransactionLog;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a {@link TransactionLog} promises, as far as a test can see without a crash. */
public abstract class TransactionLogContract extends ProviderContract<TransactionLog> {
    /** Appends and flushes a batch for each tenth key from {@code first} to {@code last}. */
    protected final void append(long first, long last) throws IOException {
        for (long key : keys(first, last)) {
            instance().append(key, ByteBuffer.wrap(batchOf(key)));
        }
        instance().flush();
    }

    /** Each tenth key from {@code first} to {@code last}. */
    protected static List<Long> keys(long first, long last) {
        return LongStream.iterate(first, key -> key <= last, key -> key + 10)
                .boxed()
                .toList();
    }

    /** Reads the log, checks that each batch is what {@link #append} gave it, and returns the keys. */
    protected final List<Long> readAfter(long after) throws IOException {
        List<Long> keys = new ArrayList<>();
        instance().read(after, (key, batch) -> {
            assertThat(batch).isEqualTo(batchOf(key));
            return keys.add(key);
        });
        return keys;
    }

    private static byte[] batchOf(long key) {
        return bytes(key, 1 + (int) (key * 7 % 900));
    }

    @BeforeEach
    final void prepareToAppend() throws IOException {
        assertThat(readAfter(0)).isEmpty();
        instance().truncateAfter(0);
    }

    @Test
    final void readsStartAfterAnyKey() throws IOException {
        append(10, 9000);
        assertThat(readAfter(0)).isEqualTo(keys(10, 9000));
        assertThat(readAfter(8500)).isEqualTo(keys(8510, 9000));
        assertThat(readAfter(4999)).isEqualTo(keys(5000, 9000));
        assertThat(readAfter(9000)).isEmpty();
    }

    @Test
    final void aReadStopsWhenAsked() throws IOException {
        append(10, 1000);
        List<Long> seen = new ArrayList<>();
        instance().read(0, (key, batch) -> seen.add(key) && key < 30);
        assertThat(seen).isEqualTo(keys(10, 30));
    }

    @Test
    final void keysUseAllSixtyThreeBits() throws IOException {
        long high = 0x1000_0000_0000_0000L;
        append(10, 10);
        append(high, high + 500);
        reopen();
        assertThat(readAfter(10)).isEqualTo(keys(high, high + 500));
    }

    @Test
    final void closingKeepsEvenUnflushedBatchesAndTheNextInstanceGoesOn() throws IOException {
        append(10, 490);
        instance().append(500, ByteBuffer.wrap(batchOf(500)));
        reopen();
        assertThat(readAfter(0)).isEqualTo(keys(10, 500));
        instance().truncateAfter(500);
        instance().flush();
        instance().sync();
        append(510, 900);
        reopen();
        assertThat(readAfter(0)).isEqualTo(keys(10, 900));
    }

    @Test
    final void aBatchIsCopiedFromTheRemainderOfItsBuffer() throws IOException {
        byte[] batch = batchOf(10);
        ByteBuffer reused = ByteBuffer.allocate(batch.length + 8)
                .putInt(1)
                .put(batch)
                .flip()
                .position(4);
        instance().append(10, reused);
        Arrays.fill(reused.array(), (byte) 0);
        instance().flush();
        assertThat(readAfter(0)).containsExactly(10L);
    }

    @Test
    final void batchesMayBeHugeTinyOrAllZeros() throws IOException {
        List<byte[]> batches = List.of(bytes(1, 20 << 20), new byte[1], new byte[5000]);
        for (int i = 0; i < batches.size(); i++) {
            instance().append(i + 1L, ByteBuffer.wrap(batches.get(i)));
        }
        reopen();
        List<Boolean> equal = new ArrayList<>();
        instance().read(0, (key, batch) -> equal.add(Arrays.equals(batch, batches.get((int) key - 1))));
        assertThat(equal).containsExactly(true, true, true);
    }

    @Test
    final void truncatedBatchesNeverComeBack() throws IOException {
        append(10, 9000);
        instance().truncateAfter(4005);
        instance().truncateAfter(4005);
        append(4001, 4501);
        List<Long> expected = new ArrayList<>(keys(10, 4000));
        expected.addAll(keys(4001, 4501));
        assertThat(readAfter(0)).isEqualTo(expected);
        reopen();
        assertThat(readAfter(0)).isEqualTo(expected);
    }

    @Test
    final void anEmptiedLogTakesAnyKey() throws IOException {
        append(1000, 2000);
        instance().truncateAfter(0);
        reopen();
        assertThat(readAfter(0)).isEmpty();
        instance().truncateAfter(0);
        append(10, 50);
        assertThat(readAfter(0)).isEqualTo(keys(10, 50));
    }

    @Test
    final void aPurgeKeepsItsKeyAndLeavesNoHole() throws IOException {
        append(10, 3000);
        for (long key : List.of(0L, 1500L, 3000L)) {
            instance().purgeBefore(key);
            List<Long> kept = readAfter(0);
            assertThat(kept.get(0)).isLessThanOrEqualTo(Math.max(key, 10));
            assertThat(kept).isEqualTo(keys(kept.get(0), 3000));
        }
    }

    @Test
    final void locatingAndSavingChangeNothing() throws IOException {
        assertThat(instance().locate(0)).isNotBlank();
        append(10, 500);
        reopen();
        assertThat(instance().locate(250)).isNotBlank();
        assertThat(instance().saveAfter(500)).isEmpty();
        instance().saveAfter(250).ifPresent(where -> assertThat(where).isNotBlank());
        assertThat(readAfter(0)).isEqualTo(keys(10, 500));
    }

    @Test
    final void readsAndPurgesRunBesideAppends() throws Exception {
        var flushed = new AtomicLong();
        var appending = new FutureTask<>(() -> {
            for (long key = 10; key <= 5000; key += 10) {
                append(key, key);
                instance().sync();
                flushed.set(key);
            }
            return true;
        });
        new Thread(appending).start();
        try {
            for (long reached = 0; !appending.isDone(); ) {
                long visible = flushed.get();
                List<Long> read = readAfter(reached);
                long end = read.isEmpty() ? reached : read.get(read.size() - 1);
                assertThat(read).isEqualTo(keys(reached + 10, end));
                assertThat(end).isGreaterThanOrEqualTo(visible);
                reached = end;
                instance().purgeBefore(visible);
            }
        } finally {
            assertThat(appending.get()).isTrue();
        }
    }
}
