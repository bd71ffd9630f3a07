package io.paddock.migration;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import io.paddock.migration.format.DataFiles;
import io.paddock.migration.format.RealZooKeeper;
import io.paddock.protocol.NodePath;
import io.paddock.tree.Tree;
import io.paddock.tree.TreeSnapshot;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TakeoverTest {
    private static final Standing PROMISED = new Standing("new", 9, 0, Map.of(Standing.IMPORTED_NOTE, "true"));

    @TempDir
    Path directory;

    private final Disk disk = new Disk();
    private final CompletableFuture<String> halted = new CompletableFuture<>();
    private RealZooKeeper zooKeeper;
    private DataFiles files;

    /** A journal that holds what a restart would recover. Its callbacks wait for {@link #sync}. */
    private static final class Disk implements Journal {
        final List<Runnable> waiting = new CopyOnWriteArrayList<>();
        volatile Standing standing = Standing.NONE;
        volatile Snapshot snapshot = new TreeSnapshot(Tree.INITIAL, null);

        void sync() {
            List<Runnable> due = List.copyOf(waiting);
            waiting.clear();
            due.forEach(Runnable::run);
        }

        @Override
        public Standing standing() {
            return standing;
        }

        @Override
        public void store(Standing changed) {
            standing = changed;
        }

        @Override
        public void install(Snapshot installed) {
            snapshot = installed;
        }

        @Override
        public void whenDurable(Runnable done) {
            waiting.add(done);
        }

        @Override
        public void append(Entry entry, long committed) {
            throw new AssertionError();
        }

        @Override
        public void truncateAfter(long zxid) {
            throw new AssertionError();
        }

        @Override
        public void read(long afterZxid, int maxBytes, Consumer<List<Entry>> done) {
            throw new AssertionError();
        }

        @Override
        public void close() {}
    }

    @BeforeEach
    void runZooKeeper() throws IOException {
        files = new DataFiles(directory.resolve("data"), directory.resolve("log"));
        zooKeeper = new RealZooKeeper(files);
        zooKeeper.snapshot();
        zooKeeper.create("/a");
    }

    @Test
    void zooKeeperIsFencedOffAfterTheImportIsOnDiskAndBeforeThePromiseIs() throws Exception {
        List<String> before = files.fingerprint();
        Journal journal = start();
        journal.store(PROMISED);
        assertThat(disk.standing.acceptedEpoch()).isZero();
        assertThat(files.fingerprint()).isEqualTo(before);

        awaitRelease();
        assertThat(disk.standing).isEqualTo(PROMISED);
        for (Path folder : files.folders()) {
            assertThat(folder).content().contains("version-2.imported", "second majority");
        }
        assertThat(directory.resolve("log/version-2.imported/log.1")).exists();
        assertThat(start()).isSameAs(disk);
    }

    @Test
    void untilThenEveryStartImportsAfresh() throws IOException {
        start();
        zooKeeper.create("/b");
        start();

        assertThat(((TreeSnapshot) disk.snapshot).tree().find(NodePath.of("/b")))
                .isNotNull();
    }

    @Test
    void aCrashInsideTheFenceIsFinishedByTheNextStart() throws IOException {
        start();
        Files.move(files.snapshotFolder(), Fence.ZOOKEEPER.aside(files.snapshotFolder()));
        start();

        assertThat(files.folders()).allMatch(Files::isRegularFile);
        assertThat(disk.snapshot.zxid()).isEqualTo(1);
        assertThat(disk.standing.notes()).containsOnlyKeys(Standing.IMPORTED_NOTE);
    }

    @Test
    void aZooKeeperThatStartedEmptyAfterSuchACrashIsNotImportedOverTheRealData() throws IOException {
        start();
        Path folder = files.snapshotFolder();
        Files.createFile(Fence.ZOOKEEPER.notice(folder));
        Files.move(folder, Fence.ZOOKEEPER.aside(folder));
        Files.copy(
                Fence.ZOOKEEPER.aside(folder).resolve("snapshot.0"),
                Files.createDirectory(folder).resolve("snapshot.0"));
        assertThatThrownBy(this::start).hasMessageContaining("ZooKeeper has since started on an empty");

        Files.move(folder, folder.resolveSibling("away"));
        start();
        assertThat(files.folders()).allMatch(Files::isRegularFile);
        assertThat(((TreeSnapshot) disk.snapshot).tree().find(NodePath.of("/a")))
                .isNotNull();
    }

    @Test
    void aZooKeeperThatRanSinceTheImportStopsTheServerBeforeItPromises() throws Exception {
        Journal journal = start();
        zooKeeper.snapshot();
        journal.store(PROMISED);
        disk.sync();

        assertThat(halted.get(60, SECONDS)).contains("have changed since the import");
        assertThat(disk.standing.acceptedEpoch()).isZero();
        assertThat(files.snapshotFolder()).isDirectory();
    }

    @Test
    void oldFilesThatArePutBackNeverReplaceNewerData() throws Exception {
        start().store(PROMISED);
        awaitRelease();
        for (Path folder : files.folders()) {
            Files.delete(folder);
            Files.move(Fence.ZOOKEEPER.aside(folder), folder);
        }

        assertThatThrownBy(this::start).hasMessageContaining("Paddock has data of its own");
    }

    @Test
    void aServerThatHasStoppedRaisesNoFence() throws Exception {
        Journal journal = start();
        journal.store(PROMISED);
        journal.close();
        awaitRelease();

        assertThat(files.folders()).allMatch(Files::isDirectory);
        assertThat(disk.standing.acceptedEpoch()).isZero();
    }

    @Test
    void anImportWhoseFilesAreGoneStaysMarkedForStorageToRefuse() throws IOException {
        // What an earlier takeover left is no sign that this one has begun its fence.
        Files.createDirectories(Fence.ZOOKEEPER.aside(files.snapshotFolder()));
        start();
        for (Path folder : files.folders()) {
            Files.move(folder, folder.resolveSibling("elsewhere"));
        }

        assertThat(start().standing().notes()).containsKey(Standing.UNFENCED_NOTE);
    }

    @Test
    void aPendingMembershipIsRefused() throws IOException {
        Files.createFile(directory.resolve("zoo.cfg.dynamic.next"));

        assertThatThrownBy(this::start).hasMessageContaining("zoo.cfg.dynamic.next holds a change of membership");
        assertThat(disk.standing).isEqualTo(Standing.NONE);
    }

    @Test
    void anExportWaitsForTheTakeoverAndThenFencesPaddockOff() throws Exception {
        Journal journal = start();
        assertThatThrownBy(this::export).hasMessageContaining("nothing to export");
        journal.store(PROMISED);
        awaitRelease();
        Files.createDirectories(files.dataDir().resolve("paddock"));

        export();
        assertThat(files.dataDir().resolve("paddock")).content().contains("paddock.exported");
        assertThat(files.snapshotFolder().resolve("acceptedEpoch")).hasContent("9");
        assertThat(files.logFolder()).isEmptyDirectory();

        // As after a crash before the last step. The folder must stay, or ZooKeeper could start empty meanwhile.
        Path witness = Files.createFile(files.snapshotFolder().resolve("witness"));
        assertThat(export()).contains("Position: epoch 0, zxid 0x1");
        assertThat(witness).exists();
        assertThat(files.snapshotFolder().resolve("snapshot.1")).exists();
    }

    @Test
    void aSecondTakeoverKeepsWhatTheFirstSetAside() throws Exception {
        Files.createDirectories(files.dataDir().resolve("version-2.imported/first"));
        start().store(PROMISED);
        awaitRelease();

        assertThat(files.dataDir().resolve("version-2.imported.1/first")).exists();
        assertThat(files.dataDir().resolve("version-2.imported/snapshot.0")).exists();
    }

    @Test
    void aPortIsClaimedOnlyOnceItsListenerIsGoneAndThenKeepsListenersOut() throws IOException {
        InetSocketAddress address;
        try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            address = (InetSocketAddress) listener.getLocalSocketAddress();
            assertThatThrownBy(() -> new PortClaim(List.of(address), Duration.ofMillis(30)))
                    .hasMessageContaining("Port " + address.getPort() + " is still in use");
        }
        try (var unused = new PortClaim(List.of(address), Duration.ZERO)) {
            assertThatThrownBy(() -> new ServerSocket(address.getPort(), 1, address.getAddress()).close())
                    .isInstanceOf(BindException.class);
        }
    }

    private Journal start() throws IOException {
        var installation = new Installation(files, List.of(directory.resolve("zoo.cfg.dynamic.next")), true);
        return new Takeover(installation, () -> () -> {}, (reason, cause) -> halted.complete(reason))
                .adopt(machine(), disk);
    }

    private List<String> export() throws IOException {
        return new Handback(files).run(machine(), disk.standing);
    }

    private void awaitRelease() throws InterruptedException {
        disk.sync();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (thread.getName().equals("paddock-fence")) {
                thread.join();
            }
        }
    }

    /** One that has recovered the disk's snapshot. */
    private StateMachine machine() {
        return (StateMachine) Proxy.newProxyInstance(
                getClass().getClassLoader(),
                new Class<?>[] {StateMachine.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "snapshot" -> disk.snapshot;
                    case "uncommitted" -> List.of();
                    case "restore" -> null;
                    default -> throw new AssertionError(method);
                });
    }
}
