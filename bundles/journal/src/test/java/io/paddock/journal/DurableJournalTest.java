package io.paddock.journal;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Standing;
import io.paddock.api.storage.Checkpoint;
import io.paddock.journal.crash.CrashableDisk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DurableJournalTest {
    private final CrashableDisk disk = new CrashableDisk();
    private final List<String> events = new ArrayList<>();
    private Rig rig;

    @BeforeEach
    void startWithOneEntry() throws IOException {
        rig = new Rig(disk);
        rig.appendAndSettle(1);
    }

    private void failAt(String operationPrefix) {
        disk.observe(operation -> {
            if (operation.startsWith(operationPrefix)) {
                throw new IOException("No space left on device");
            }
        });
    }

    private List<Long> checkpointedZxids() {
        return rig.journal.checkpoints().stream().map(Checkpoint::zxid).toList();
    }

    @Test
    void aGroupCostsOneWriteAndOneSyncAndIsAcknowledgedAfterThem() {
        disk.observe(operation -> events.add(operation.split(" ", 2)[0]));
        for (int i = 0; i < 3; i++) {
            rig.append();
            rig.journal.whenDurable(() -> events.add("durable"));
        }
        rig.settle();
        assertThat(events).containsExactly("write", "sync", "durable", "durable", "durable");
    }

    @Test
    void forceSyncCanBeTurnedOffWhileRunning() {
        rig.settings = new JournalSettings(false, 0, 0, 9999, 0, 9999, 2, true);
        disk.observe(operation -> events.add(operation.split(" ", 2)[0]));
        rig.append();
        rig.journal.whenDurable(() -> events.add("durable"));
        rig.settle();
        assertThat(events).containsExactly("write", "durable");
    }

    @ParameterizedTest
    @ValueSource(strings = {"write /data/log", "sync /data/log", "rename /data/manifest"})
    void aFailingDiskHaltsAndAcknowledgesNothingMore(String operation) {
        failAt(operation);
        rig.append();
        rig.journal.store(new Standing("e", 1, 1, Map.of()));
        rig.journal.whenDurable(() -> events.add("durable"));
        rig.settle();
        disk.observe(healthy -> events.add(healthy));
        rig.journal.whenDurable(() -> events.add("durable"));
        rig.journal.close();
        assertThat(events).isEmpty();
        assertThat(rig.halts).singleElement().asString().contains("No space left on device");
        assertThat(rig.journal.checkpoint()).isCompletedExceptionally();
    }

    @Test
    void whatAFailedSyncMayHaveLostIsNotTakenForDurableAtTheNextStart() throws IOException {
        failAt("sync /data/log");
        rig.appendAndSettle(1);
        assertThat(new Rig(disk.afterKill()).machine.last()).isEqualTo(1);
    }

    @Test
    void anEntryThatDoesNotFollowHalts() {
        rig.journal.append(new Entry(7, 8, 8, null, new byte[0]), 0);
        rig.settle();
        assertThat(rig.halts).singleElement().asString().contains("follows 0x7, but the log ends at 0x1");
    }

    @Test
    void truncatingCommittedEntriesHaltsAndRemovesNothing() throws IOException {
        rig.appendAndSettle(3);
        rig.journal.truncateAfter(1);
        rig.settle();
        assertThat(rig.halts).singleElement().asString().contains("committed");
        assertThat(new Rig(disk).history()).isEqualTo(rig.history());
    }

    @Test
    void neitherAReadNorACheckpointHoldsUpAppends() {
        rig.machine.commit(1);
        CompletableFuture<Long> checkpoint = rig.journal.checkpoint();
        rig.journal.read(0, 9999, entries -> events.add("read " + entries.size()));
        rig.append();
        rig.journal.whenDurable(() -> events.add("durable"));
        Rig.drain(rig.logTasks);
        assertThat(events).containsExactly("durable");
        assertThat(checkpoint).isNotDone();
        rig.settle();
        assertThat(events).containsExactly("durable", "read 1");
        assertThat(checkpoint).isCompletedWithValue(1L);
    }

    @Test
    void aReadEndsOncePastItsLimit() {
        rig.appendAndSettle(9);
        for (int limit : List.of(0, 100)) {
            rig.journal.read(
                    2,
                    limit,
                    read -> events.add(read.stream().map(Entry::last).toList().toString()));
        }
        rig.settle();
        assertThat(events).containsExactly("[3]", "[3, 4]");
    }

    @Test
    void aStateThatTheLogDoesNotReachIsNotCheckpointed() {
        rig.machine.accept(new Entry(1, 2, 2, null, new byte[0]));
        rig.machine.commit(2);
        CompletableFuture<Long> checkpoint = rig.journal.checkpoint();
        rig.settle();
        assertThat(checkpoint).isCompletedExceptionally();
        assertThat(checkpointedZxids()).isEmpty();
    }

    @Test
    void aStateThatAnInstallReplacesIsNeverCheckpointedAfterIt() throws IOException {
        rig.appendAndSettle(4);
        var leaders = new ListMachine.Frozen(List.of(new Entry(0, 1, 2, null, new byte[1])));
        rig.journal.install(leaders);
        var next = new Entry(2, 9, 9, null, new byte[1]);
        rig.journal.append(next, 2);
        // As from another thread, which saw the machine just before it was restored.
        CompletableFuture<Long> checkpoint = rig.journal.checkpoint();
        rig.machine.restore(leaders);
        rig.machine.accept(next);
        rig.settle();
        assertThat(checkpoint).isCompletedExceptionally();
        assertThat(new Rig(disk.afterKill()).history()).isEqualTo(rig.history());
    }

    @Test
    void snapCountIsHonouredAndOldCheckpointsArePurged() {
        rig.settings = new JournalSettings(true, Long.MAX_VALUE, 10, 1, 0, Long.MAX_VALUE, 3, true);
        rig.appendAndSettle(54);
        assertThat(checkpointedZxids()).containsExactly(29L, 39L, 49L);
        rig.journal.read(0, 0, read -> events.add("from " + read.get(0).last()));
        rig.settle();
        assertThat(events).containsExactly("from 25");
    }

    @Test
    void withAutoPurgeOffOnlyARequestPurges() {
        rig.settings = new JournalSettings(true, Long.MAX_VALUE, 10, 1, 0, Long.MAX_VALUE, 3, false);
        rig.appendAndSettle(54);
        assertThat(checkpointedZxids()).hasSize(5);
        CompletableFuture<Integer> purged = rig.journal.purge();
        rig.settle();
        assertThat(purged).isCompletedWithValue(2);
    }

    @Test
    void aFastWriterCausesNoStormOfCheckpointsAndItsLastBurstIsCheckpointedLater() {
        rig.settings = new JournalSettings(true, Long.MAX_VALUE, 0, 100, 1000, Long.MAX_VALUE, 9, true);
        disk.observe(operation -> rig.nanos += operation.startsWith("rename /data/snapshots") ? 400 : 0);
        rig.appendAndSettle(30);
        assertThat(checkpointedZxids()).hasSize(1);
        rig.nanos += 1999;
        rig.appendAndSettle(1);
        assertThat(checkpointedZxids()).hasSize(1);
        rig.nanos += 1;
        rig.journal.checkpointIfDue();
        rig.settle();
        assertThat(checkpointedZxids()).hasSize(2);
    }

    @Test
    void aCheckpointDoesNotRestForAWriterThatHasStopped() {
        rig.settings = new JournalSettings(true, Long.MAX_VALUE, 0, 100, 1000, Long.MAX_VALUE, 9, true);
        rig.appendAndSettle(30);
        rig.appendAndSettle(30);
        rig.journal.checkpointIfDue();
        rig.settle();
        assertThat(checkpointedZxids()).hasSize(1);
        rig.journal.checkpointIfDue();
        rig.settle();
        assertThat(checkpointedZxids()).hasSize(2);
    }

    @Test
    void anIdleServerCheckpointsALogThatIsTooShortForABusyOne() {
        rig.appendAndSettle(10);
        long threshold = 3 * rig.journal.unsavedLogBytes();
        rig.settings = new JournalSettings(true, Long.MAX_VALUE, 0, threshold, 0, Long.MAX_VALUE, 9, true);
        rig.journal.checkpointIfDue();
        rig.settle();
        assertThat(checkpointedZxids()).isEmpty();
        rig.journal.checkpointIfDue();
        rig.settle();
        assertThat(checkpointedZxids()).hasSize(1);
        rig.appendAndSettle(10);
        assertThat(checkpointedZxids()).hasSize(1);
    }

    @Test
    void aFailedCheckpointStopsNothingAndIsTriedAgain() {
        rig.settings = JournalSettings.checkpointingEvery(200);
        failAt("write /data/snapshots");
        rig.appendAndSettle(10);
        assertThat(rig.halts).isEmpty();
        assertThat(disk.files().keySet()).noneMatch(name -> name.contains("snapshot-"));
        failAt("nothing");
        rig.appendAndSettle(4);
        assertThat(checkpointedZxids()).hasSize(1);
    }

    @Test
    void recoveryCommitsAsItGoesAndStopsAtTheRecordedCommitPoint() throws IOException {
        rig.appendAndSettle(99);
        Rig recovered = new Rig(disk.afterKill());
        assertThat(recovered.machine.mostUncommitted()).isEqualTo(2);
        assertThat(recovered.machine.committedZxid()).isEqualTo(99);
        assertThat(recovered.journal.recoverySummary()).isEqualTo("recovered 0x64 from 100 logged transactions");
    }
}
