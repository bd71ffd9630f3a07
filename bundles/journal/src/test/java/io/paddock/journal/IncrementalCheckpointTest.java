package io.paddock.journal;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.replication.Entry;
import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.DurableFiles;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.journal.crash.CrashableDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class IncrementalCheckpointTest {
    private final CrashableDisk disk = new CrashableDisk();
    private final List<String> offers = new ArrayList<>();
    private boolean declines;
    private Rig rig;

    @BeforeEach
    void startWithACheckpointOfFive() throws IOException {
        rig = start(disk);
        rig.appendAndSettle(5);
        rig.checkpoint();
    }

    private Rig start(CrashableDisk on) throws IOException {
        return new Rig(on.path("/data"), Rig.NO_CHECKPOINTS, Witness::new);
    }

    private void appendAndCheckpoint(int count) {
        rig.appendAndSettle(count);
        rig.checkpoint();
    }

    @Test
    void onlyChangesAreOfferedAfterTheFirstCheckpointAndAfterARestart() throws IOException {
        appendAndCheckpoint(2);
        CrashableDisk killed = disk.afterKill();
        rig = start(killed);
        appendAndCheckpoint(1);
        assertThat(offers).containsExactly("all", "changes", "changes");
        assertThat(start(killed.afterKill()).journal.recoverySummary())
                .isEqualTo("recovered 0x8 from the snapshot of 0x8 and 0 logged transactions");
    }

    @Test
    void aStoreThatDeclinesTheChangesGetsEverything() {
        declines = true;
        appendAndCheckpoint(1);
        declines = false;
        appendAndCheckpoint(1);
        assertThat(offers).containsExactly("all", "changes", "all", "changes");
    }

    @Test
    void anInstalledSnapshotIsWrittenWholeAndIsTheBaseOfTheNext() throws IOException {
        var leaders = new ListMachine.Frozen(List.of(new Entry(0, 1, 9, null, new byte[1])));
        rig.journal.install(leaders);
        rig.machine.restore(leaders);
        rig.settle();
        appendAndCheckpoint(1);
        assertThat(offers).containsExactly("all", "all", "changes");
        assertThat(start(disk.afterKill()).history()).isEqualTo(rig.history());
    }

    @Test
    void aCheckpointThatAMoveFindsDamagedIsWrittenWholeAgainEvenWithNoChanges() throws IOException {
        String file = disk.files().keySet().stream()
                .filter(name -> name.contains("/snapshot-"))
                .findAny()
                .orElseThrow();
        DurableFiles.write(DurableFiles.openForWriting(disk.path(file)), ByteBuffer.wrap(new byte[] {-1, -1}), 60);
        CompletableFuture<Void> first = rig.moveSnapshots("other");
        rig.settle();
        assertThat(first).isCompletedExceptionally();

        rig.checkpoint();
        CompletableFuture<Void> second = rig.moveSnapshots("other");
        rig.settle();

        assertThat(second).isCompleted();
        assertThat(offers).doesNotContain("changes");
        assertThat(start(disk.afterKill()).history()).isEqualTo(rig.history());
    }

    @Test
    void theDigestFollowsReplacedAndRemovedRecords() {
        var running = new RecordDigest();
        running.add(new byte[] {1}, new byte[3]);
        running.add(new byte[] {2}, new byte[4]);
        running.remove(new byte[] {1}, new byte[3]);
        var fresh = new RecordDigest();
        fresh.add(new byte[] {2}, new byte[4]);
        assertThat(List.of(running.digest(), running.bytes())).containsExactly(fresh.digest(), fresh.bytes());
    }

    @Test
    void theLogIsKeptAsFarBackAsIfTheStoreKeptItsOlderCheckpoints() {
        for (int i = 0; i < 3; i++) {
            appendAndCheckpoint(20);
        }
        List<Long> oldest = new ArrayList<>();
        rig.journal.read(0, 0, read -> oldest.add(read.get(0).last()));
        rig.settle();
        assertThat(oldest).singleElement().matches(zxid -> zxid > 25 && zxid <= 45);
    }

    @Test
    void aTrickleOfChangesIsCheckpointedAfterAMinuteSoThatTheOldStateIsLetGo() {
        rig.appendAndSettle(2);
        rig.nanos += SECONDS.toNanos(59);
        rig.appendAndSettle(1);
        assertThat(offers).containsExactly("all");
        for (int minute = 0; minute < 3; minute++) {
            rig.nanos += SECONDS.toNanos(60);
            rig.journal.checkpointIfDue();
            rig.settle();
        }
        assertThat(offers).containsExactly("all", "changes");
    }

    private final class Witness extends NewestOnly {
        Witness(SnapshotStore store) {
            super(store);
        }

        @Override
        public void write(Checkpoint checkpoint, Content content) throws IOException {
            offers.add("all");
            super.write(checkpoint, content);
        }

        @Override
        public boolean update(Checkpoint base, Checkpoint checkpoint, Changes changes) throws IOException {
            offers.add("changes");
            return !declines && super.update(base, checkpoint, changes);
        }
    }
}
