package io.paddock.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.replication.Entry;
import io.paddock.api.storage.DurableFiles;
import io.paddock.internal.storage.UnrecoverableException;
import io.paddock.journal.crash.CrashableDisk;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DamageTest {
    private final CrashableDisk disk = new CrashableDisk();
    private Rig rig;

    @BeforeEach
    void start() throws IOException {
        rig = new Rig(disk);
    }

    private List<String> files(String part) {
        return disk.files().keySet().stream()
                .filter(name -> name.contains(part))
                .toList();
    }

    private CrashableDisk without(List<String> files) throws IOException {
        CrashableDisk copy = disk.afterKill();
        for (String file : files) {
            Files.delete(copy.path(file));
        }
        return copy;
    }

    private static void assertRefused(CrashableDisk damaged, String... words) {
        Map<String, ByteBuffer> before = damaged.files();
        assertThatThrownBy(() -> new Rig(damaged))
                .isInstanceOf(IOException.class)
                .hasMessageContainingAll(words);
        assertThat(damaged.files()).as("the evidence is untouched").isEqualTo(before);
    }

    private void forEachFlip(String file, int below, Flip check) throws IOException {
        int size = Math.min(below, disk.files().get(file).remaining());
        assertThat(size).isPositive();
        for (int offset = 0; offset < size; offset++) {
            check.accept(disk.withFlippedBit(file, offset, offset % 8));
        }
    }

    private interface Flip {
        void accept(CrashableDisk damaged) throws IOException;
    }

    @Test
    void anyFlippedByteInASealedLogIsRefusedByFileAndOffset() throws IOException {
        rig.appendAndSettle(12);
        rig.journal.close();
        for (String segment : files("segment-")) {
            forEachFlip(
                    segment, Integer.MAX_VALUE, damaged -> assertRefused(damaged, segment + " at offset ", "Put the"));
        }
    }

    @Test
    void afterACrashAFlipIsCorruptionUnlessItIsInTheLastGroup() throws IOException {
        rig.appendAndSettle(4);
        String segment = files("segment-").get(0);
        int frame = 16 + 48 + "entry 1".length();
        int lastGroup = 16 + 3 * frame;
        forEachFlip(segment, lastGroup, damaged -> assertRefused(damaged, segment + " at offset "));
        assertRefused(disk.withFlippedBit(segment, lastGroup - 1, 0), "at offset " + (lastGroup - frame) + ":");

        for (int offset = lastGroup; offset < lastGroup + frame; offset++) {
            CrashableDisk torn = disk.withFlippedBit(segment, offset, 0);
            ByteBuffer tail = torn.files().get(segment).position(lastGroup);
            assertThat(new Rig(torn).history()).isEqualTo(rig.history().subList(0, 3));
            assertThat(torn.files().get(segment).remaining()).isEqualTo(lastGroup);
            assertThat(torn.files()).anySatisfy((name, bytes) -> {
                assertThat(name).contains("torn-0000000000000003");
                assertThat(bytes).isEqualTo(tail);
            });
        }
    }

    @Test
    void paddingIsNoTornTail() throws IOException {
        rig.appendAndSettle(2);
        CrashableDisk killed = disk.afterKill();
        assertThat(new Rig(killed).history()).isEqualTo(rig.history());
        assertThat(killed.files().keySet()).noneMatch(name -> name.contains("torn"));
    }

    @Test
    void anyFlippedByteInTheManifestOrTheNewestFileIsRefused() throws IOException {
        rig.appendAndSettle(2);
        for (String file : List.of("/data/manifest", "/data/log-file/newest")) {
            forEachFlip(file, Integer.MAX_VALUE, damaged -> assertRefused(damaged, file));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5})
    void anyFlippedByteInTheNewestSnapshotFallsBackAndLosesNothing(int checkpoints) throws IOException {
        rig.appendAndSettle(8);
        for (int i = 0; i < checkpoints; i++) {
            rig.appendAndSettle(3);
            rig.checkpoint();
        }
        rig.appendAndSettle(2);
        List<String> snapshots = files("snapshot-");
        forEachFlip(snapshots.get(snapshots.size() - 1), Integer.MAX_VALUE, damaged -> {
            Rig recovered = new Rig(damaged);
            assertThat(recovered.history()).isEqualTo(rig.history());
            assertThat(recovered.journal.checkpoints()).hasSize(snapshots.size() - 1);
        });
    }

    @Test
    void withNoSoundSnapshotAPurgedLogIsRefused() throws IOException {
        for (int i = 0; i < 3; i++) {
            rig.appendAndSettle(8);
            rig.checkpoint();
        }
        List<String> snapshots = files("snapshot-");
        assertRefused(without(snapshots), "has a part missing");
        assertRefused(
                disk.withFlippedBit(snapshots.get(0), 30, 0).withFlippedBit(snapshots.get(1), 30, 0),
                snapshots.get(0) + " at offset 9",
                snapshots.get(1) + " at offset 9");
    }

    @Test
    void aLostInstalledSnapshotNeverGivesAnEmptyTree() throws IOException {
        rig.appendAndSettle(2);
        rig.journal.install(new ListMachine.Frozen(List.of(new Entry(0, 9, 9, null, new byte[1]))));
        rig.settle();
        assertRefused(without(files("snapshot-")), "no sound snapshot");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anyMissingSegmentOrAMissingLogIsRefusedEvenAfterACrash(boolean checkpointed) throws IOException {
        rig.appendAndSettle(1);
        if (checkpointed) {
            rig.checkpoint();
        }
        rig.appendAndSettle(20);
        assertThat(files("segment-")).hasSizeGreaterThan(2);
        for (String segment : files("segment-")) {
            assertRefused(without(List.of(segment)), "missing");
        }
        assertRefused(without(files("/log-file/")), "missing", "/data/log-file");
    }

    @Test
    void dataWithoutItsManifestIsRefused() throws IOException {
        rig.appendAndSettle(1);
        assertRefused(without(files("manifest")), "/data/manifest is missing");
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        DurableFiles.replace(disk.path("/data/manifest"), "format=2\nanything".getBytes(UTF_8));
        assertRefused(disk, "format version 2", "newer release");
    }

    @Test
    void aSnapshotOfANewerFormatIsRefusedAndNotTakenForDamage() throws IOException {
        rig.appendAndSettle(2);
        rig.checkpoint();
        String snapshot = files("snapshot-").get(0);
        overwrite(snapshot, 4, 0, 2, ~0, ~2);
        assertRefused(disk, snapshot, "version 2");
        assertThatThrownBy(() -> new Rig(disk)).isNotInstanceOf(UnrecoverableException.class);
    }

    private void overwrite(String file, int offset, int... bytes) throws IOException {
        try (FileChannel channel = DurableFiles.openForWriting(disk.path(file))) {
            for (int i = 0; i < bytes.length; i++) {
                DurableFiles.write(channel, ByteBuffer.wrap(new byte[] {(byte) bytes[i]}), offset + i);
            }
        }
    }

    @Test
    void onlyTheLastFewTornTailsAreKept() throws IOException {
        for (int i = 0; i < 5; i++) {
            rig.appendAndSettle(1);
            rig.journal.close();
            List<String> segments = files("segment-");
            String last = segments.get(segments.size() - 1);
            overwrite(last, disk.files().get(last).remaining(), 1);
            rig = new Rig(disk);
        }
        assertThat(files("torn-")).hasSize(3).anyMatch(name -> name.contains("torn-0000000000000005"));
    }

    @Test
    void anUnreadableSegmentMetByAReadStopsNothingAndACheckpointMendsIt() throws IOException {
        rig.appendAndSettle(20);
        overwrite(files("segment-").get(0), 0, 0);
        List<List<Entry>> reads = new ArrayList<>();
        rig.journal.read(0, 9999, reads::add);
        rig.settle();
        assertThat(reads).containsExactly(List.of());
        assertThat(rig.halts).isEmpty();
        assertThat(new Rig(disk.afterKill()).history()).isEqualTo(rig.history());
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 40})
    void aReadNeverBridgesDamageAndACheckpointMendsIt(int offsetInFrame) throws IOException {
        rig.appendAndSettle(4);
        overwrite(files("segment-").get(0), 16 + 71 + offsetInFrame, -1);
        List<List<Long>> reads = new ArrayList<>();
        for (long after : List.of(0L, 1L)) {
            rig.journal.read(
                    after,
                    9999,
                    read -> reads.add(read.stream().map(Entry::last).toList()));
        }
        rig.settle();
        assertThat(reads).containsExactly(List.of(1L), List.of(3L, 4L));
        assertThat(new Rig(disk.afterKill()).history()).isEqualTo(rig.history());
    }

    @Test
    void aMachineThatFailsAtASoundLogShowsNoDamage() {
        rig.appendAndSettle(3);
        assertRefusedButNotDamaged("The log's entry 0x1");
    }

    @Test
    void aMachineThatFailsAtASoundSnapshotShowsNoDamage() {
        rig.appendAndSettle(3);
        rig.checkpoint();
        assertRefusedButNotDamaged("The snapshot of 0x3");
    }

    private void assertRefusedButNotDamaged(String what) {
        rig.journal.close();
        CrashableDisk sound = disk.afterKill();
        Map<String, ByteBuffer> before = sound.files();
        var machine = new ListMachine();
        machine.faulty = true;
        assertThatThrownBy(() -> new Rig(sound.path("/data"), Rig.NO_CHECKPOINTS, store -> store, machine))
                .isInstanceOf(IOException.class)
                .isNotInstanceOf(UnrecoverableException.class)
                .hasMessageContainingAll(what, "a bug");
        assertThat(sound.files()).isEqualTo(before);
    }
}
