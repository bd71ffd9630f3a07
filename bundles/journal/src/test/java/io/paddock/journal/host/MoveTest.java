package io.paddock.journal.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.DurableFiles;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.TransactionLog;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.internal.storage.UnrecoverableException;
import io.paddock.journal.JournalSettings;
import io.paddock.journal.crash.CrashableDisk;
import io.paddock.storage.file.FileSnapshotProvider;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Changing {@code snapshotStore} and {@code transactionLog}. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
final class MoveTest {
    private final CrashableDisk disk = new CrashableDisk();
    private Host host;

    @BeforeEach
    void start() throws Exception {
        host = new Host(disk.path("/"), "a", "a").open();
        host.append(30);
        host.storage.checkpoint();
        host.append(3);
    }

    @AfterEach
    void stop() {
        host.close();
    }

    private static List<String> filesOf(String snapshots, String log) {
        return Stream.of("snapshots-" + snapshots, "log-" + log)
                .flatMap(folder -> Stream.of(folder, folder + ".id", folder + ".bundle"))
                .toList();
    }

    private void assertWholeIn(String snapshots, String log) throws Exception {
        assertThat(host.providerFiles()).containsExactlyInAnyOrderElementsOf(filesOf(snapshots, log));
        host.append(1);
        try (Host restarted = new Host(disk.afterKill().path("/"), snapshots, log).open()) {
            assertThat(restarted.history()).isEqualTo(host.history());
        }
    }

    private String awaitFailure() throws Exception {
        var moves = new AtomicReference<>("");
        host.await(() -> {
            moves.set(host.storage.status().moves().toString());
            return moves.get().contains("failed");
        });
        return moves.get();
    }

    /** Ends the attempts, which come and go, before it looks. */
    private void assertNothingMoved() throws Exception {
        assertThat(host.storage.status().snapshots().provider()).isEqualTo("a");
        assertThat(host.storage.status().log().provider()).isEqualTo("a");
        host.storage.choose("a", "a");
        host.await(() -> host.providerFiles().size() == 6);
        assertWholeIn("a", "a");
    }

    @Test
    void theDataMovesThereAndBackWhileWritesGoOnAndTheOldFilesGo() throws Exception {
        for (String name : List.of("b", "a", "b")) {
            host.storage.choose(name, name);
            host.await(() -> {
                host.append(1);
                return host.storage.status().moves().isEmpty();
            });
            assertWholeIn(name, name);
        }
    }

    @Test
    void aLongLogIsMovedWholeAndSoIsEveryCheckpoint() throws Exception {
        host.settings = JournalSettings.checkpointingEvery(Long.MAX_VALUE);
        host.storage.checkpoint();
        for (int i = 0; i < 10; i++) {
            assertThat(host.tryAppend(100_000)).isTrue();
        }
        List<Checkpoint> before = host.storage.status().checkpoints();
        host.storage.choose("b", "b");
        host.awaitMoves();
        assertThat(host.storage.status().checkpoints()).hasSize(2).isEqualTo(before);
        assertWholeIn("b", "b");
    }

    @Test
    void aSettingChangedWhileStoppedMovesAtStart() throws Exception {
        host.close();
        host = new Host(disk.path("/"), "b", "a").open();
        host.awaitMoves();
        assertWholeIn("b", "a");
    }

    @Test
    void aCrashAtAnyStepLeavesTheOldOrTheNewWholeAndTheNextStartClearsUp() throws Exception {
        record Crash(String before, CrashableDisk left, long acknowledged) {}
        var acknowledged = new AtomicLong(host.machine.last());
        var random = new SplittableRandom(1);
        List<Crash> crashes = new ArrayList<>();
        disk.observe(operation -> crashes.add(
                new Crash(operation, disk.afterPowerCut(random, random.nextInt(3) * 0.5), acknowledged.get())));
        host.storage.choose("b", "b");
        for (int i = 0; i < 10; i++) {
            host.append(1);
            acknowledged.set(host.machine.last());
        }
        host.awaitMoves();
        disk.observe(operation -> {});

        assertThat(crashes)
                .extracting(Crash::before)
                .contains("delete /log/paddock/log-a", "delete /data/paddock/snapshots-a");
        for (Crash crash : crashes) {
            String name = random.nextBoolean() ? "a" : "b";
            try (Host restarted = new Host(crash.left().path("/"), name, name).open()) {
                assertThat(restarted.machine.last()).as(crash.before()).isGreaterThanOrEqualTo(crash.acknowledged());
                assertThat(host.history()).as(crash.before()).containsSequence(restarted.history());
                restarted.awaitMoves();
                assertThat(restarted.providerFiles())
                        .as(crash.before())
                        .containsExactlyInAnyOrderElementsOf(filesOf(name, name));
            }
        }
    }

    @Test
    void aFailedWriteOfTheManifestDeletesNeitherCopyNorDoesALaterAttempt() throws Exception {
        host.append(1);
        var renamed = new AtomicBoolean();
        disk.observe(operation -> {
            if (operation.equals("rename /data/paddock/manifest")) {
                renamed.set(true);
            } else if (renamed.get() && operation.equals("sync /data/paddock")) {
                throw new IOException("Input/output error");
            }
        });
        host.storage.choose("b", "a");
        assertThat(host.failed.join()).contains("Input/output error");
        disk.observe(operation -> {});
        // A server takes a while to close its journal. Changing the setting spares the pause before the next attempt.
        for (int i = 1; i <= 40; i++) {
            host.storage.choose(i % 2 == 0 ? "b" : "a", "a");
            Thread.sleep(3);
        }
        host.close();
        try (Host restarted = new Host(disk.path("/"), "b", "a").open()) {
            assertThat(restarted.storage.status().checkpoints()).isNotEmpty();
            assertThat(restarted.history()).isEqualTo(host.history());
        }
    }

    @Test
    void aTargetThatCannotWriteLeavesTheDataWhereItIs() throws Exception {
        disk.observe(operation -> {
            if (operation.startsWith("write /log/paddock/log-b/")) {
                throw new IOException("No space left on device");
            }
        });
        host.storage.choose("a", "b");
        assertThat(awaitFailure()).contains("transactionLog from 'a' to 'b'", "No space left");
        assertNothingMoved();
    }

    @Test
    void aTargetThatDoesNotGiveBackWhatItTookNeverGetsTheData() throws Exception {
        host.storage.stores().add(Host.named("lossy", folder -> lossy(SnapshotStore.class)), "bundle.lossy");
        host.storage.logs().add(Host.named("lossy", folder -> lossy(TransactionLog.class)), "bundle.lossy");
        host.storage.choose("lossy", "lossy");
        host.await(() -> host.storage.status().moves().stream().allMatch(move -> move.contains("failed, it does not")));
        assertNothingMoved();
    }

    private static <T> T lossy(Class<T> type) {
        Map<String, Object> answers = Map.of("list", List.of(), "takesChanges", false);
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, none) -> answers.get(method.getName())));
    }

    @Test
    void damageIsNotCopiedAndAFreshCheckpointLetsTheMoveGoOn() throws Exception {
        String newest = disk.files().keySet().stream()
                .filter(name -> name.contains("/snapshot-"))
                .reduce((older, newer) -> newer)
                .orElseThrow();
        DurableFiles.write(DurableFiles.openForWriting(disk.path(newest)), ByteBuffer.wrap(new byte[] {-1}), 60);
        host.storage.choose("b", "a");
        assertThat(awaitFailure()).contains(newest);
        host.awaitMoves();
        assertWholeIn("b", "a");
    }

    @Test
    void aFolderOfSomeoneElsesFilesIsNeverOverwritten() throws Exception {
        Path file = host.layout.snapshots("b").resolve("precious");
        DurableFiles.createDirectory(file.getParent());
        DurableFiles.replace(file, new byte[1]);
        host.storage.choose("b", "a");
        assertThat(awaitFailure()).contains("snapshots-b holds files");
        host.close();
        host.open();
        assertThat(Files.exists(file)).isTrue();
    }

    @Test
    void aProviderThatIsNotInstalledYetIsWaitedFor() throws Exception {
        host.storage.choose("c", "a");
        host.await(() -> host.storage.status().moves().toString().contains("not installed"));
        host.close();
        host.open();
        host.storage.stores().add(Host.named("c", new FileSnapshotProvider()::open), "bundle.c");
        host.awaitMoves();
        assertThat(host.providerFiles()).containsExactlyInAnyOrderElementsOf(filesOf("c", "a"));
    }

    @Test
    void bothProvidersHoldTheDataDuringAMoveAndChangingBackEndsIt() throws Exception {
        var writing = new CountDownLatch(1);
        var changedBack = new CompletableFuture<Boolean>();
        host.storage
                .stores()
                .add(
                        Host.named("slow", folder -> {
                            SnapshotStore store = new FileSnapshotProvider().open(folder);
                            return (SnapshotStore) Proxy.newProxyInstance(
                                    getClass().getClassLoader(),
                                    new Class<?>[] {SnapshotStore.class},
                                    (proxy, method, arguments) -> {
                                        writing.countDown();
                                        changedBack.join();
                                        return method.invoke(store, arguments);
                                    });
                        }),
                        "bundle.slow");
        host.storage.choose("slow", "a");
        writing.await();
        assertThat(host.storage.holders())
                .extracting(StorageAdmin.Holder::bundle)
                .containsExactly("bundle.a", "bundle.slow", "bundle.a");
        host.storage.choose("a", "a");
        changedBack.complete(true);
        assertNothingMoved();
    }

    @Test
    void aLostManifestAndChangedSettingsNeverGiveAnEmptyTree() throws Exception {
        host.close();
        Files.delete(host.layout.manifest());
        assertThatThrownBy(() -> new Host(disk.path("/"), "b", "b").open())
                .isInstanceOf(UnrecoverableException.class)
                .hasMessageContainingAll("manifest is missing", "snapshots-a");
    }
}
