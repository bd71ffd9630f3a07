package io.paddock.journal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Standing;
import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStoreProvider;
import io.paddock.api.storage.TransactionLog;
import io.paddock.api.storage.TransactionLogProvider;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.journal.JournalSettings;
import io.paddock.journal.ListMachine;
import io.paddock.journal.directory.Layout;
import io.paddock.journal.space.Volume;
import io.paddock.storage.file.FileLogProvider;
import io.paddock.storage.file.FileSnapshotProvider;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

/** The journal on real files and threads. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class DirectoryStorageTest {
    private static final String BUNDLE = "io.paddock.storage.file";

    private final Logger logger = (Logger) LoggerFactory.getLogger("io.paddock");
    private final ListAppender<ILoggingEvent> logged = new ListAppender<>();
    private final CompletableFuture<String> halted = new CompletableFuture<>();
    private final CompletableFuture<String> failed = new CompletableFuture<>();
    private final TransactionLogProvider fileLog = new FileLogProvider(4096);
    private final SnapshotStoreProvider fileStore = new FileSnapshotProvider();
    private ListMachine machine = new ListMachine();
    private Path dataDir;
    private Path logDir;
    private DirectoryStorage storage;

    @BeforeEach
    void prepare(@TempDir Path directory) throws IOException {
        dataDir = directory.resolve("data");
        logDir = directory.resolve("log");
        storage = storageIn(new Layout(dataDir, logDir, "file", "file"));
        logged.start();
        logger.addAppender(logged);
        logger.setLevel(Level.INFO);
    }

    @AfterEach
    void closeStorage() {
        storage.close();
        logger.detachAppender(logged);
        logger.setLevel(null);
    }

    private DirectoryStorage withoutProviders(Layout layout) {
        return new DirectoryStorage(
                layout,
                () -> JournalSettings.checkpointingEvery(8000),
                Volume.Gauge.SYSTEM,
                (reason, cause) -> halted.complete(reason));
    }

    private DirectoryStorage storageIn(Layout layout) throws IOException {
        DirectoryStorage made = withoutProviders(layout);
        made.logs().add(fileLog, BUNDLE);
        made.stores().add(fileStore, BUNDLE);
        return made;
    }

    private CompletableFuture<Long> append(Journal journal) {
        long last = machine.last();
        var entry = new Entry(last, last + 1, last + 1, null, new byte[100]);
        machine.commit(last);
        machine.accept(entry);
        journal.append(entry, last);
        var durable = new CompletableFuture<Long>();
        journal.whenDurable(() -> durable.complete(last + 1));
        return durable;
    }

    private void assertHistorySurvivesARestart() throws IOException {
        storage.close();
        List<String> history = ListMachine.describe(machine.history());
        machine = new ListMachine();
        storage.open(machine, failed::complete);
        assertThat(ListMachine.describe(machine.history())).isEqualTo(history);
        assertThat(halted).isNotDone();
        assertThat(failed).isNotDone();
    }

    private List<String> messages() {
        return logged.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
    }

    static TransactionLogProvider logProvider(String name, Slot.Use<Path, TransactionLog> opener) {
        return new TransactionLogProvider() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public TransactionLog open(Path directory) throws IOException {
                return opener.apply(directory);
            }
        };
    }

    @Test
    void keepsPrivateFilesInThePaddockFoldersAndSaysWhere() throws Exception {
        append(storage.open(machine, failed::complete)).join();
        machine.commit(1);
        assertThat(storage.checkpoint()).isEqualTo(1);
        StorageAdmin.Status status = storage.status();
        assertThat(status.checkpoints()).containsExactly(new Checkpoint(1, 1));
        assertThat(status.log().directory()).isEqualTo(logDir.resolve("paddock/log-file"));
        assertThat(status.snapshots().bytes()).isPositive();
        assertHistorySurvivesARestart();
        for (Path directory : List.of(dataDir, logDir)) {
            try (Stream<Path> files = Files.walk(directory.resolve("paddock"))) {
                assertThat(files)
                        .allSatisfy(
                                file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                                        .endsWith("------"));
            }
        }
        assertThat(messages())
                .hasSize(2)
                .last()
                .asString()
                .contains(dataDir + "/paddock", logDir + "/paddock", "recovered 0x1 from the snapshot of 0x1");
    }

    @Test
    void aSecondServerOnEitherDirectoryIsRefusedUntilTheFirstStops() throws IOException {
        Journal first = storage.open(machine, failed::complete);
        DirectoryStorage sameData = storageIn(new Layout(dataDir, dataDir, "file", "file"));
        DirectoryStorage sameLog = storageIn(new Layout(dataDir.resolve("other"), logDir, "file", "file"));
        assertThatThrownBy(() -> sameData.open(machine, failed::complete))
                .hasMessageContaining("Another server is using " + dataDir);
        assertThatThrownBy(() -> sameLog.open(machine, failed::complete))
                .hasMessageContaining("Another server is using " + logDir);
        first.close();
        sameLog.open(machine, failed::complete).close();
    }

    @Test
    void withoutAnImporterZooKeepersDataIsRefusedButItsEmptyFolderIsNot() throws IOException {
        for (Path file : List.of(dataDir.resolve("version-2/snapshot.0"), logDir.resolve("version-2/log.1"))) {
            Files.createDirectories(file.getParent());
            openWithoutImporter().close();
            Files.createFile(file);
            assertThatThrownBy(() -> openWithoutImporter())
                    .hasMessageContaining(file.getParent() + " holds ZooKeeper's");
            Files.delete(file);
        }
    }

    @Test
    void withoutAnImporterAnImportThatZooKeeperMayHaveOutrunIsRefused() throws IOException {
        try (var journal = openWithoutImporter()) {
            journal.store(new Standing("", 1, 1, Map.of(Standing.UNFENCED_NOTE, "true")));
        }
        assertThatThrownBy(this::openWithoutImporter).hasMessageContaining("ZooKeeper may have gone on");
    }

    private Journal openWithoutImporter() throws IOException {
        var layout = new Layout(dataDir, logDir, "file", "file");
        return ZooKeeperData.open(layout, null, machine, () -> storage.open(machine, failed::complete));
    }

    @Test
    void aChangedDataLogDirNeverGivesAnEmptyTree() throws IOException {
        append(storage.open(machine, failed::complete)).join();
        storage.close();
        DirectoryStorage moved = storageIn(new Layout(dataDir, dataDir, "file", "file"));
        assertThatThrownBy(() -> moved.open(new ListMachine(), failed::complete))
                .hasMessageContainingAll("missing", dataDir.toString());
        assertHistorySurvivesARestart();
    }

    @Test
    void anotherServersLogIsRefusedThoughItsZxidsFit(@TempDir Path other) throws IOException {
        for (DirectoryStorage server : List.of(storageIn(new Layout(other, other, "file", "file")), storage)) {
            machine = new ListMachine();
            append(server.open(machine, failed::complete)).join();
            server.close();
        }
        DirectoryStorage mixed = storageIn(new Layout(dataDir, other, "file", "file"));
        assertThatThrownBy(() -> mixed.open(new ListMachine(), failed::complete))
                .hasMessageContainingAll("another server's", other.toString(), dataDir.toString());
        assertHistorySurvivesARestart();
    }

    @Test
    void theBundleThatHoldsTheDataKeepsItsNameWhicheverStartsFirst() throws IOException {
        storage.open(machine, failed::complete).close();
        storage = withoutProviders(new Layout(dataDir, logDir, "file", "file"));
        storage.logs().add(new FileLogProvider(), "com.example.other");
        assertThat(messages()).last().asString().contains("refused", "com.example.other", BUNDLE);
        assertThatThrownBy(() -> storage.open(machine, failed::complete))
                .hasMessageContainingAll(BUNDLE, "log-file.bundle");
        storage.logs().add(fileLog, BUNDLE);
        assertThat(storage.holders()).contains(new StorageAdmin.Holder("transactionLog", "file", BUNDLE));
    }

    @Test
    void anInterruptHarmsNeitherRecoveryNorAReplacement() throws IOException {
        Thread.currentThread().interrupt();
        Journal journal = storage.open(machine, failed::complete);
        append(journal).join();
        storage.logs().remove(fileLog);
        storage.logs().add(fileLog, BUNDLE);
        append(journal).join();
        assertHistorySurvivesARestart();
        assertThat(Thread.interrupted()).isTrue();
    }

    @Test
    void anErrorDuringRecoveryIsARefusalThatNamesIt() throws IOException {
        storage.logs().remove(fileLog);
        storage.logs()
                .add(
                        logProvider("file", directory -> {
                            throw new NoClassDefFoundError("Missing");
                        }),
                        BUNDLE);
        assertThatThrownBy(() -> storage.open(machine, failed::complete))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("Missing");
    }

    @Test
    void aChosenProviderThatIsMissingIsNamedWhoeverHoldsTheData() throws IOException {
        DirectoryStorage other = storageIn(new Layout(dataDir, logDir, "lmdb", "file"));
        assertThatThrownBy(() -> other.open(machine, failed::complete))
                .hasMessageContainingAll("snapshotStore provider 'lmdb' is not installed", "[file]");
        storage.open(machine, failed::complete).close();
        assertThatThrownBy(() -> other.open(machine, failed::complete)).hasMessageContaining("'lmdb' is not installed");
    }

    @Test
    void aSecondClaimToANameIsRefusedAndNeverTakesOver() throws IOException {
        storage.logs().add(new FileLogProvider(), "com.example.other");
        assertThat(messages()).singleElement().asString().contains("'file'", "com.example.other", BUNDLE);
        assertThat(storage.holders()).contains(new StorageAdmin.Holder("transactionLog", "file", BUNDLE));
        storage.logs().remove(fileLog);
        assertThat(storage.holders()).contains(new StorageAdmin.Holder("transactionLog", "file", null));
    }

    @Test
    void replacingBothProvidersUnderLoadLosesAndLeaksNothing() throws Exception {
        Journal journal = storage.open(machine, failed::complete);
        var replacing = new FutureTask<>(() -> {
            for (int i = 0; i < 100; i++) {
                storage.logs().remove(fileLog);
                storage.stores().remove(fileStore);
                storage.stores().add(fileStore, BUNDLE);
                storage.logs().add(fileLog, BUNDLE);
                Thread.sleep(2);
            }
            return true;
        });
        new Thread(replacing).start();
        while (!replacing.isDone() || machine.last() < 200) {
            assertThat(append(journal)).succeedsWithin(Duration.ofSeconds(30));
        }
        assertThat(replacing.get()).isTrue();
        assertHistorySurvivesARestart();
        storage.close();
        assertThat(messages()).noneMatch(message -> message.contains("fail") || message.contains("cannot"));
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(t -> t.getName().startsWith("paddock-"));
        assertThat(openFilesUnder(dataDir.getParent())).isEmpty();
    }

    private static List<String> openFilesUnder(Path directory) throws IOException {
        List<String> open = new ArrayList<>();
        File[] descriptors = new File("/proc/self/fd").listFiles();
        for (File descriptor : descriptors == null ? new File[0] : descriptors) {
            open.add(descriptor.getCanonicalPath());
        }
        open.removeIf(path -> !path.startsWith(directory.toString()));
        return open;
    }

    @Test
    void appendsWaitThroughAReplacementThatCannotReadTheLog(@TempDir Path elsewhere) throws IOException {
        Journal journal = storage.open(machine, failed::complete);
        append(journal).join();
        storage.logs().remove(fileLog);
        CompletableFuture<Long> held = append(journal);
        TransactionLogProvider forgetful = logProvider("file", directory -> fileLog.open(elsewhere));
        assertThatThrownBy(() -> storage.logs().add(forgetful, BUNDLE))
                .hasMessageContaining("does not find the log's last batch, 0x1");
        assertThat(held).isNotDone();

        storage.logs().add(fileLog, BUNDLE);
        storage.logs().remove(forgetful);
        assertThat(held.join()).isEqualTo(2);
        assertHistorySurvivesARestart();
    }

    @Test
    void aCheckpointUnderWayMakesWayForAReplacementAndBeginsAgain(@TempDir Path directory) throws Exception {
        var slot = new Slot<>("The store", directory, fileStore.open(directory));
        var replacing = new FutureTask<>(() -> {
            slot.vacate();
            slot.fill(fileStore);
            return true;
        });
        var attempts = new AtomicInteger();
        try (var store = new SwappableSnapshots(slot, () -> {})) {
            store.write(new Checkpoint(1, 1), sink -> {
                if (attempts.incrementAndGet() == 1) {
                    new Thread(replacing).start();
                    while (!slot.isVacating()) {
                        Thread.onSpinWait();
                    }
                }
                sink.put(new byte[1], new byte[1], 0);
                sink.end(0);
            });
            assertThat(attempts).hasValue(2);
            assertThat(store.list()).containsExactly(new Checkpoint(1, 1));
        }
        replacing.get();
    }

    @Test
    void closingDoesNotWaitForAProviderThatIsGone() throws IOException {
        Journal journal = storage.open(machine, failed::complete);
        append(journal).join();
        storage.logs().remove(fileLog);
        CompletableFuture<Long> held = append(journal);
        journal.close();
        assertThat(held).isNotDone();
        machine.truncateAfter(1);
        storage.logs().add(fileLog, BUNDLE);
        assertHistorySurvivesARestart();
    }

    @Test
    void aFailedDiskIsReportedAndAcknowledgesNothing() throws IOException {
        Journal journal = storage.open(machine, failed::complete);
        Files.delete(logDir.resolve("paddock/log-file"));
        CompletableFuture<Long> lost = append(journal);
        assertThat(failed.join()).contains("Storage has failed", "log-file");
        assertThat(lost).isNotDone();
    }
}
