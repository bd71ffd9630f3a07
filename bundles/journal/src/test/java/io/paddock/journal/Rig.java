package io.paddock.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.replication.Entry;
import io.paddock.api.storage.DurableFiles;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.TransactionLog;
import io.paddock.journal.crash.CrashableDisk;
import io.paddock.journal.directory.ManifestFile;
import io.paddock.storage.file.FileLogProvider;
import io.paddock.storage.file.FileSnapshotProvider;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** A journal on the file providers, whose three executors run only when the test says so. */
final class Rig {
    static final JournalSettings NO_CHECKPOINTS = JournalSettings.checkpointingEvery(Long.MAX_VALUE);

    final Queue<Runnable> logTasks = new ArrayDeque<>();
    final Queue<Runnable> readTasks = new ArrayDeque<>();
    final Queue<Runnable> checkpointTasks = new ArrayDeque<>();
    final ListMachine machine;
    final List<String> halts = new ArrayList<>();
    final DurableJournal journal;
    JournalSettings settings;
    long nanos;
    private final Path directory;
    private final UnaryOperator<SnapshotStore> wrapper;
    private String logName;
    private String storeName;

    Rig(CrashableDisk disk) throws IOException {
        this(disk.path("/data"), NO_CHECKPOINTS, store -> store);
    }

    Rig(Path directory, JournalSettings initial, UnaryOperator<SnapshotStore> wrapper) throws IOException {
        this(directory, initial, wrapper, new ListMachine());
    }

    Rig(Path directory, JournalSettings initial, UnaryOperator<SnapshotStore> wrapper, ListMachine machine)
            throws IOException {
        this.machine = machine;
        settings = initial;
        DurableFiles.createDirectory(directory);
        this.directory = directory;
        this.wrapper = wrapper;
        var manifest = new ManifestFile(directory.resolve("manifest"));
        Manifests.Holders held =
                Objects.requireNonNullElse(Manifests.holders(manifest), new Manifests.Holders("file", "file"));
        logName = held.log();
        storeName = held.snapshots();
        var disk = new Disk(manifest, logName, openLog(logName), storeName, openStore(storeName));
        var environment = new Environment(
                logTasks::add,
                readTasks::add,
                checkpointTasks::add,
                () -> nanos,
                () -> settings,
                (reason, cause) -> halts.add(reason),
                future -> settle());
        journal = DurableJournal.open(disk, machine, environment);
    }

    TransactionLog openLog(String name) throws IOException {
        DurableFiles.createDirectory(directory.resolve("log-" + name));
        return new FileLogProvider(400).open(directory.resolve("log-" + name));
    }

    SnapshotStore openStore(String name) throws IOException {
        DurableFiles.createDirectory(directory.resolve("snapshots-" + name));
        return wrapper.apply(new FileSnapshotProvider().open(directory.resolve("snapshots-" + name)));
    }

    /** Begins to move the log to a new folder. The old one is emptied as soon as that has succeeded. */
    CompletableFuture<Void> moveLog(String name) throws IOException {
        return journal.moveLog(new Move<>(name, openLog(name), () -> {})).thenRun(() -> {
            empty("log-" + logName);
            logName = name;
        });
    }

    CompletableFuture<Void> moveSnapshots(String name) throws IOException {
        return journal.moveSnapshots(new Move<>(name, openStore(name), () -> {}))
                .thenRun(() -> {
                    empty("snapshots-" + storeName);
                    storeName = name;
                });
    }

    private void empty(String folder) {
        try (Stream<Path> files = Files.list(directory.resolve(folder))) {
            for (Path file : files.toList()) {
                DurableFiles.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Appends the next entry, and commits the one before. */
    void append() {
        long last = machine.last();
        machine.commit(last);
        append(new Entry(last, last + 1, last + 1, null, ("entry " + (last + 1)).getBytes(UTF_8)));
    }

    void append(Entry entry) {
        machine.accept(entry);
        journal.append(entry, machine.committedZxid());
    }

    /** Appends entries, each in a group of its own. */
    void appendAndSettle(int count) {
        for (int i = 0; i < count; i++) {
            append();
            settle();
        }
    }

    void checkpoint() {
        machine.commit(machine.last());
        CompletableFuture<Long> done = journal.checkpoint();
        settle();
        assertThat(done).isCompletedWithValue(machine.last());
    }

    List<String> history() {
        return ListMachine.describe(machine.history());
    }

    /** Runs one task of any executor, and returns whether there was one. */
    boolean step(RandomGenerator random) {
        List<Queue<Runnable>> busy = Stream.of(logTasks, readTasks, checkpointTasks)
                .filter(tasks -> !tasks.isEmpty())
                .toList();
        if (!busy.isEmpty()) {
            busy.get(random.nextInt(busy.size())).remove().run();
        }
        return !busy.isEmpty();
    }

    void settle() {
        var random = new SplittableRandom(0);
        while (step(random)) {
            // Until no executor has work.
        }
    }

    static void drain(Queue<Runnable> tasks) {
        while (!tasks.isEmpty()) {
            tasks.remove().run();
        }
    }
}
