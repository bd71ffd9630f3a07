package io.paddock.migration.format;

import static io.paddock.migration.format.RealZooKeeper.SESSION;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.NodeKind;
import io.paddock.api.Zxid;
import io.paddock.internal.QuotaFigures;
import io.paddock.migration.state.Owners;
import io.paddock.protocol.NodePath;
import io.paddock.tree.Session;
import io.paddock.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.zookeeper.ZooDefs.OpCode;
import org.apache.zookeeper.server.DataTree;
import org.apache.zookeeper.server.persistence.FileSnap;
import org.apache.zookeeper.txn.SetDataTxn;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest {
    @TempDir
    Path directory;

    private RealZooKeeper zooKeeper;

    @BeforeEach
    void begin() throws IOException {
        zooKeeper = new RealZooKeeper(new DataFiles(directory.resolve("data"), directory.resolve("log")));
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 30));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void aFuzzySnapshotAndTheLogGiveTheTreeThatZooKeeperHad(long seed) throws Exception {
        var history = new RandomHistory(zooKeeper, seed);
        history.run(150);
        zooKeeper.snapshot(List.of("", ".gz", ".snappy").get((int) (seed % 3)), history::runAFew);
        history.runAFew();

        assertThat(recoverAll().origin()).contains("snapshot.").endsWith("digest matches");
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3})
    void anExportIsLoadedByZooKeeperAndImportsToTheSameTree(long seed) throws Exception {
        new RandomHistory(zooKeeper, seed).run(300);
        Tree tree = recover().state().tree();
        var exported = new DataFiles(directory.resolve("back"), directory.resolve("back"));
        SnapshotWriter.write(tree, Files.createDirectories(exported.snapshotFolder()));

        var loaded = new DataTree();
        Map<Long, Integer> sessions = new HashMap<>();
        assertThat(new FileSnap(exported.snapshotFolder().toFile()).deserialize(loaded, sessions))
                .isEqualTo(zooKeeper.zxid);
        assertThat(Dumps.of(loaded)).isEqualTo(Dumps.of(zooKeeper.tree));
        assertThat(sessions).isEqualTo(zooKeeper.sessions);
        assertThat(Recovery.of(exported, true, line -> {}).state().tree().digest())
                .isEqualTo(tree.digest());
    }

    @Test
    void logsWithNoSnapshotAreReplayedFromTheEmptyTree() throws Exception {
        zooKeeper.logsDigests = false;
        new RandomHistory(zooKeeper, 1).run(200);

        assertThat(recoverAll().origin()).startsWith("no snapshot").endsWith("no digest to verify");
    }

    @Test
    void nodesLargerThanAChunkOrAFrameCarryOver() throws Exception {
        for (int i = 0; i < 4; i++) {
            zooKeeper.create("/" + i, new byte[3_000_000 * i], false);
        }
        zooKeeper.snapshot();

        assertThat(recoverAll().census().largestData()).isEqualTo(9_000_000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", ".gz", ".snappy"})
    void aSnapshotThatIsCutOrDamagedAnywhereGivesWayToTheOneBefore(String suffix) throws Exception {
        zooKeeper.create("/a");
        zooKeeper.snapshot();
        zooKeeper.create("/b");
        Path newest = zooKeeper.snapshot(suffix, () -> {});
        zooKeeper.create("/c");
        byte[] whole = Files.readAllBytes(newest);
        for (int at = 0; at < whole.length; at += 3) {
            Files.write(newest, Arrays.copyOf(whole, at));
            recoverAll();
            Files.write(newest, flipped(whole, at));
            recoverAll();
        }
    }

    @Test
    void aDamagedSnapshotThatTheLogCannotReplaceIsRefused() throws Exception {
        zooKeeper.create("/a");
        zooKeeper.snapshot();
        zooKeeper.create("/b");
        Path newest = zooKeeper.snapshot();
        Files.write(newest, flipped(Files.readAllBytes(newest), 100));
        Files.delete(zooKeeper.log(2));

        assertThatThrownBy(this::recover).hasMessageContaining(newest + " shows that the history reached 0x2");
    }

    @ParameterizedTest
    @ValueSource(longs = {0x1_0000_0002L, 0x2_0000_0000L})
    void aDamagedSnapshotFromASyncIsNotMadeUpForByTheNextEpochsLog(long syncedAt) throws Exception {
        zooKeeper.logsDigests = false;
        zooKeeper.snapshot();
        zooKeeper.zxid = Zxid.of(1, 0);
        zooKeeper.create("/logged");
        zooKeeper.rollLog();
        zooKeeper.create("/synced");
        zooKeeper.zxid = syncedAt;
        Path synced = zooKeeper.snapshot();
        Files.delete(zooKeeper.log(Zxid.of(1, 2)));
        zooKeeper.zxid = Zxid.of(2, 0);
        zooKeeper.create("/later");
        recoverAll();
        Files.write(synced, flipped(Files.readAllBytes(synced), 100));

        assertThatThrownBy(this::recover).hasMessageContainingAll(synced.toString(), "transactions are missing");
    }

    @Test
    void aMemberFallsBackBehindItsNewestSnapshotOnlyIfItDiedWritingIt() throws Exception {
        zooKeeper.snapshot();
        zooKeeper.zxid = Zxid.of(1, 0);
        zooKeeper.create("/logged");
        zooKeeper.rollLog();
        zooKeeper.create("/synced");
        Path synced = zooKeeper.snapshot();
        Files.delete(zooKeeper.log(Zxid.of(1, 2)));
        byte[] whole = Files.readAllBytes(synced);
        new Epochs(2, 1).writeTo(zooKeeper.files.snapshotFolder());
        for (int at = 0; at < whole.length - 5; at += 3) {
            Files.write(synced, flipped(whole, at));
            assertThatThrownBy(this::recover, "byte %d", at).hasMessageContaining(synced + " is damaged");
        }

        Files.write(synced, Arrays.copyOf(whole, 100));
        assertThat(recover().state().zxid()).isEqualTo(Zxid.of(1, 1));

        new Epochs(2, 2).writeTo(zooKeeper.files.snapshotFolder());
        assertThatThrownBy(this::recover).hasMessageContaining(synced + " shows that the history reached");
    }

    @Test
    void aConfigVersionFromBeyondTheLogIsNoSignOfAGap() throws Exception {
        zooKeeper.logsDigests = false;
        zooKeeper.create("/a");
        zooKeeper.tree.setData("/zookeeper/config", "version=500000003".getBytes(UTF_8), -1, Zxid.of(5, 3), 1);
        zooKeeper.snapshot();

        recoverAll();
    }

    @Test
    void aLogThatEndsInsideAFuzzySnapshotIsRefused() throws Exception {
        zooKeeper.create("/a");
        Path snapshot =
                zooKeeper.snapshot("", () -> zooKeeper.commit(SESSION, OpCode.setData, new SetDataTxn("/a", null, 1)));
        Files.delete(zooKeeper.log(2));

        assertThatThrownBy(this::recover).hasMessageContaining(snapshot.toString(), "transactions are missing");
    }

    @Test
    void aMissingLogIsRefusedNamingTheFilesOnBothSides() throws Exception {
        for (String path : List.of("/a", "/b", "/c")) {
            zooKeeper.create(path);
            zooKeeper.rollLog();
        }
        Files.delete(zooKeeper.log(2));

        assertThatThrownBy(this::recover)
                .hasMessageContainingAll(zooKeeper.log(1).toString(), zooKeeper.log(3) + " goes on with 0x3");
    }

    @Test
    void aLogOfALaterEpochCannotStandInForALostSnapshot() throws Exception {
        zooKeeper.logsDigests = false;
        zooKeeper.create("/a");
        zooKeeper.rollLog();
        zooKeeper.zxid = Zxid.of(2, 0);
        zooKeeper.create("/a/b");
        recoverAll();
        Files.delete(zooKeeper.log(1));

        assertThatThrownBy(this::recover).hasMessageContaining("has no sound snapshot");
    }

    @Test
    void aTornLastRecordIsDroppedAndDamageBeforeItIsRefused() throws Exception {
        zooKeeper.create("/a");
        zooKeeper.create("/b");
        int soundEnd = endOfRecords(Files.readAllBytes(zooKeeper.log(1)));
        zooKeeper.create("/c");
        byte[] whole = Files.readAllBytes(zooKeeper.log(1));
        for (int at = soundEnd; at < endOfRecords(whole); at++) {
            for (int length : new int[] {at, whole.length}) {
                Files.write(zooKeeper.log(1), Arrays.copyOf(Arrays.copyOf(whole, at), length));
                assertThat(recover().state().zxid()).isEqualTo(2);
            }
        }
        for (int at = 16; at < soundEnd; at++) {
            Files.write(zooKeeper.log(1), flipped(whole, at));
            assertThatThrownBy(this::recover, "byte %d", at).hasMessageContaining(zooKeeper.log(1) + " is damaged");
        }
    }

    @Test
    void aWrongDigestIsRefusedUnlessTheOperatorTurnsItOff() throws Exception {
        zooKeeper.create("/a");
        zooKeeper.tree.setData("/a", new byte[] {1}, 1, 1, 1);
        zooKeeper.create("/b");

        assertThatThrownBy(this::recover)
                .hasMessageContainingAll(zooKeeper.log(1).toString(), "digest.enabled=false");
        assertThat(Recovery.of(zooKeeper.files, false, line -> {}).origin()).endsWith("not verified");
    }

    @Test
    void aSessionKeepsItsEphemeralsAndTakesZooKeepersPassword() throws Exception {
        zooKeeper.create("/orphan", null, true);
        assertThat(recover().state().tree().find(NodePath.of("/orphan"))).isNull();

        zooKeeper.openSession(SESSION);
        Session session = recoverAll().state().tree().session(SESSION);
        assertThat(session.hasPassword(HexFormat.of().parseHex("944ffa54910b189392fe4d4bc2d82603")))
                .isTrue();
        assertThat(session.ephemerals()).containsExactly(NodePath.of("/orphan"));
    }

    @Test
    void aQuotasUsageIsCountedAfresh() throws Exception {
        zooKeeper.create("/zookeeper/quota/q");
        zooKeeper.create("/zookeeper/quota/q/zookeeper_limits", "count=5,bytes=-1".getBytes(UTF_8), false);
        zooKeeper.create("/zookeeper/quota/q/zookeeper_stats", "count=0,bytes=0".getBytes(UTF_8), false);
        zooKeeper.create("/q");
        zooKeeper.snapshot();
        zooKeeper.create("/q/later");

        Recovered recovered = recoverAll();
        assertThat(recovered.state().tree().quotaOver(NodePath.of("/q")).usage())
                .isEqualTo(QuotaFigures.usage(2, 10));
        assertThat(recovered.summary()).contains("1 quota up to");
    }

    @Test
    void epochsComeFromTheirFilesOrElseFromTheLastZxid() throws Exception {
        zooKeeper.zxid = Zxid.of(3, 0);
        zooKeeper.create("/a");
        assertThat(recover().epochs()).isEqualTo(new Epochs(3, 3));

        Path folder = zooKeeper.files.snapshotFolder();
        Files.writeString(folder.resolve("currentEpoch"), "2");
        Files.writeString(folder.resolve("acceptedEpoch"), "7\r\n");
        assertThat(recover().epochs()).isEqualTo(new Epochs(7, 2));

        Files.createFile(folder.resolve("updatingEpoch"));
        assertThat(recover().epochs()).isEqualTo(new Epochs(7, 3));

        Files.writeString(folder.resolve("acceptedEpoch"), "");
        assertThatThrownBy(this::recover).hasMessageContaining("acceptedEpoch does not hold an epoch");
    }

    @Test
    void aLogOutsideDataLogDirIsRefused() throws Exception {
        zooKeeper.create("/a");
        Files.move(zooKeeper.log(1), zooKeeper.files.snapshotFolder().resolve("log.1"));

        assertThatThrownBy(this::recover).hasMessageContaining("log.1 is a log, but dataLogDir names another");
    }

    @ParameterizedTest
    @CsvSource({
        "0, PERSISTENT",
        "8000000000000000, CONTAINER",
        "ff00000000001000, TTL",
        "8000000000001000, TTL",
        "ff0000a78a3a0000, TTL",
        "ff01a2078a3a0000, EPHEMERAL",
        "10000078a3a0000, EPHEMERAL"
    })
    void anOwnerSaysWhatKindANodeIs(String owner, NodeKind kind) {
        assertThat(Owners.kindOf(Long.parseUnsignedLong(owner, 16))).isEqualTo(kind);
    }

    private Recovered recover() throws IOException {
        return Recovery.of(zooKeeper.files, true, line -> {});
    }

    /** Recovers, and checks that nothing differs from what ZooKeeper has in memory. */
    private Recovered recoverAll() throws Exception {
        Recovered recovered = recover();
        assertThat(Dumps.of(recovered.state().tree())).isEqualTo(Dumps.of(zooKeeper.tree));
        assertThat(Dumps.sessionsOf(recovered.state().tree())).isEqualTo(zooKeeper.sessions);
        assertThat(recovered.state().zxid()).isEqualTo(zooKeeper.zxid);
        return recovered;
    }

    private static byte[] flipped(byte[] bytes, int at) {
        byte[] copy = bytes.clone();
        copy[at] ^= 0x10;
        return copy;
    }

    private static int endOfRecords(byte[] log) {
        int end = log.length;
        while (log[end - 1] != 'B') {
            end--;
        }
        return end;
    }
}
