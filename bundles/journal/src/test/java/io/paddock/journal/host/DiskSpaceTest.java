package io.paddock.journal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.internal.storage.UnrecoverableException;
import io.paddock.journal.JournalSettings;
import io.paddock.journal.directory.Layout;
import io.paddock.journal.directory.Trees;
import io.paddock.journal.space.Volume;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Real files, on a disk of 16 MiB as far as the gauge can tell. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class DiskSpaceTest {
    private static final long MIB = 1 << 20;
    private static final long SIZE = 16 * MIB;
    private static final long RESERVE = SIZE / 8;

    private final AtomicLong takenByOthers = new AtomicLong();
    private Path top;
    private Host host;

    @BeforeEach
    void start(@TempDir Path directory) throws IOException {
        top = directory;
        host = new Host(top, "a", "a", Host.gauge(() -> SIZE, this::free));
        host.settings = new JournalSettings(false, Long.MAX_VALUE, 0, SIZE, 0, SIZE, 3, true);
        host.open();
    }

    @AfterEach
    void stop() {
        host.close();
    }

    private long free() {
        try {
            return Math.max(0, SIZE - takenByOthers.get() - Trees.sizeOf(top));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void growWhileThereIsRoom() {
        while (host.storage.room() > 0) {
            assertThat(host.tryAppend(50_000)).isTrue();
        }
    }

    @Test
    void growthThatHeedsTheRoomLeavesTheReserveAndSpaceForACheckpoint() throws Exception {
        assertThat(host.storage.room()).isBetween(6 * MIB, 7 * MIB);
        growWhileThereIsRoom();
        host.machine.commit(host.machine.last());
        assertThat(host.storage.checkpoint()).isEqualTo(host.machine.last());
        assertThat(host.machine.last() * 50_000).isGreaterThan(3 * MIB);
        assertThat(free()).isGreaterThan(RESERVE / 4);
    }

    @Test
    void theLogsRoomOutlastsTheTreesAndStillLeavesSpaceForACheckpoint() throws Exception {
        takenByOthers.set(SIZE - RESERVE);
        host.await(() -> host.storage.room() <= 0 && host.storage.logRoom() > 0);
        assertThat(host.storage.logRoom()).isLessThanOrEqualTo(RESERVE / 4);
        assertThat(host.tryAppend(200_000)).isTrue();
        host.machine.commit(host.machine.last());
        assertThat(host.storage.checkpoint()).isEqualTo(host.machine.last());
    }

    @Test
    void oldCheckpointsAndLogGoWhenSpaceIsShortAndTheRoomComesBack() throws Exception {
        for (int i = 0; i < 3; i++) {
            assertThat(host.tryAppend(500_000)).isTrue();
            host.machine.commit(host.machine.last());
            host.storage.checkpoint();
        }
        assertThat(host.storage.status().checkpoints()).hasSize(3);
        takenByOthers.set(free() - 2 * MIB);
        host.await(() -> host.storage.status().checkpoints().size() == 1 && host.storage.room() > 0);
        host.close();
        List<String> history = host.history();
        assertThat(host.open().history()).isEqualTo(history);
    }

    @Test
    void nothingIsPurgedWhereTheOperatorKeepsEverything() throws Exception {
        host.settings = new JournalSettings(false, Long.MAX_VALUE, 0, SIZE, 0, SIZE, 3, false);
        for (int i = 0; i < 2; i++) {
            host.append(2);
            host.storage.checkpoint();
        }
        growWhileThereIsRoom();
        host.close();
        assertThat(host.open().storage.status().checkpoints()).hasSize(2);
    }

    @Test
    void aCheckpointGivesUpRatherThanTakeTheLastOfTheDisk() throws Exception {
        assertThat(host.tryAppend(500_000)).isTrue();
        host.machine.commit(1);
        takenByOthers.set(SIZE);
        assertThatThrownBy(host.storage::checkpoint).hasMessageContaining("nearly full");
        host.append(1);
    }

    @Test
    void aFullLogDiskDoesNotStopTheCheckpointThatFreesIt() throws Exception {
        host.close();
        host = new Host(top, "a", "a", new Volume.Gauge() {
            @Override
            public long size(Path folder) {
                return SIZE;
            }

            @Override
            public long free(Path folder) {
                return folder.startsWith(top.resolve("log")) ? RESERVE / 8 : SIZE;
            }

            @Override
            public boolean isShared(Path folder, Path other) {
                return false;
            }
        });
        assertThat(host.open().tryAppend(500_000)).isTrue();
        host.append(2);

        host.await(() -> host.storage.status().log().bytes() < 500_000);

        host.storage.choose("b", "a");
        host.awaitMoves();
        host.storage.choose("b", "b");
        host.await(() -> host.storage.status().moves().toString().contains("nearly full"));
    }

    @Test
    void theReservedFileIsGivenUpWhenOthersFillTheDiskAndTakenBackLater() throws Exception {
        Path reserved = Layout.folderIn(host.layout.dataDir()).resolve("reserve");
        host.await(() -> Files.exists(reserved));
        host.close();
        takenByOthers.set(free());
        assertThat(host.open().storage.room()).isNegative();
        assertThat(free()).isGreaterThan(RESERVE / 4);
        takenByOthers.set(0);
        host.await(() -> Files.exists(reserved) && host.storage.room() > 0);
    }

    @Test
    void aDiskWithNoSpaceAtAllIsNamedBeforeAnythingIsLoaded() {
        host.close();
        takenByOthers.set(SIZE);
        assertThatThrownBy(host::open)
                .isNotInstanceOf(UnrecoverableException.class)
                .hasMessageContainingAll(top.toString(), "is full");
    }
}
