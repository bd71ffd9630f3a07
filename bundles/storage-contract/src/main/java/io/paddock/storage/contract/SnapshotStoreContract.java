package io.paddock.storage.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStore;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a {@link SnapshotStore} promises, as far as a test can see without a crash. */
public abstract class SnapshotStoreContract extends ProviderContract<SnapshotStore> {
    private static final Checkpoint FIRST = new Checkpoint(1, 0x1_0000_0005L);
    private static final Checkpoint SECOND = new Checkpoint(16, 0x1_0000_0002L);

    private static SnapshotStore.Content records(int count) {
        return sink -> {
            for (int i = 0; i < count; i++) {
                sink.put(ByteBuffer.allocate(4).putInt(i).array(), bytes(i + count, i % 300), -i);
            }
            sink.end(Long.MIN_VALUE + count);
        };
    }

    private void assertHolds(Checkpoint checkpoint, SnapshotStore.Content expected) throws IOException {
        assertThat(transcript(sink -> instance().read(checkpoint, sink))).isEqualTo(transcript(expected));
    }

    private static List<Object> transcript(SnapshotStore.Content content) throws IOException {
        List<Object> calls = new ArrayList<>();
        content.writeTo(new SnapshotStore.Sink() {
            @Override
            public void put(byte[] key, byte[] value, int checksum) {
                calls.add(List.of(ByteBuffer.wrap(key), ByteBuffer.wrap(value), checksum));
            }

            @Override
            public void end(long digest) {
                calls.add(digest);
            }
        });
        return calls;
    }

    @Test
    final void aCheckpointIsReadAsItWasWritten() throws IOException {
        assertThat(instance().list()).isEmpty();
        instance().write(FIRST, records(20_000));
        assertHolds(FIRST, records(20_000));
        reopen();
        assertThat(instance().list()).containsExactly(FIRST);
        assertHolds(FIRST, records(20_000));
    }

    @Test
    final void aCheckpointMayHaveNoRecords() throws IOException {
        instance().write(FIRST, records(0));
        assertHolds(FIRST, records(0));
    }

    @Test
    final void keysAndValuesMayBeOfAnySizeAndKeepTheirOrder() throws IOException {
        SnapshotStore.Content content = sink -> {
            sink.put(new byte[1], new byte[0], 0);
            sink.put(new byte[1 << 20], bytes(1, 1), 1);
            sink.put(new byte[(1 << 20) + 1], bytes(2, 20 << 20), 2);
            sink.put(new byte[] {0x7f}, bytes(3, 1), 3);
            sink.put(new byte[] {(byte) 0x80}, bytes(4, 1), 4);
            sink.end(0);
        };
        instance().write(FIRST, content);
        reopen();
        assertHolds(FIRST, content);
    }

    @Test
    final void aNewCheckpointIsListedLastAndHoldsNothingOfTheOld() throws IOException {
        instance().write(FIRST, records(100));
        instance().write(SECOND, records(50));
        assertThat(instance().list()).isIn(List.of(FIRST, SECOND), List.of(SECOND));
        assertHolds(SECOND, records(50));
        if (instance().list().contains(FIRST)) {
            assertHolds(FIRST, records(100));
        }
    }

    @Test
    final void anAbandonedWriteChangesNothingAndCanBeRepeated() throws IOException {
        instance().write(FIRST, records(100));
        assertThatThrownBy(() -> instance().write(SECOND, sink -> {
                    sink.put(new byte[1], bytes(1, 3 << 20), 0);
                    throw new IOException("abandoned");
                }))
                .isInstanceOf(IOException.class);
        assertThatThrownBy(() -> instance().write(SECOND, sink -> {
                    throw new IllegalStateException("abandoned");
                }))
                .isInstanceOf(IllegalStateException.class);
        assertThat(instance().list()).containsExactly(FIRST);
        assertHolds(FIRST, records(100));
        instance().write(SECOND, records(50));
        assertHolds(SECOND, records(50));
    }

    @Test
    final void deletingRemovesOnlyTheCheckpointNamed() throws IOException {
        instance().write(FIRST, records(100));
        instance().write(SECOND, records(50));
        instance().delete(FIRST);
        instance().delete(FIRST);
        reopen();
        assertThat(instance().list()).containsExactly(SECOND);
        assertHolds(SECOND, records(50));
        assertThatThrownBy(() -> transcript(sink -> instance().read(FIRST, sink)))
                .isInstanceOf(IOException.class);
        instance().delete(SECOND);
        assertThat(instance().list()).isEmpty();
    }

    @Test
    final void aSinksComplaintReachesTheReader() throws IOException {
        instance().write(FIRST, records(1));
        var complaining = new SnapshotStore.Sink() {
            @Override
            public void put(byte[] key, byte[] value, int checksum) throws IOException {
                throw new IOException("a wrong checksum");
            }

            @Override
            public void end(long digest) {}
        };
        assertThatThrownBy(() -> instance().read(FIRST, complaining))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("a wrong checksum");
    }
}
