package io.paddock.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.replication.Entry;
import io.paddock.api.storage.DurableFiles;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.journal.crash.CrashableDisk;
import io.paddock.journal.host.ManifestFile;
import io.paddock.storage.file.FileLogProvider;
import io.paddock.storage.file.FileSnapshotProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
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
    final ListMachine machine = new ListMachine();
    final List<String> halts = new ArrayList<>();
    final DurableJournal journal;
    JournalSettings settings;
    long nanos;

    Rig(CrashableDisk disk) throws IOException {
        this(disk.path("/data"), NO_CHECKPOINTS, store -> store);
    }

    Rig(Path directory, JournalSettings initial, UnaryOperator<SnapshotStore> wrapper) throws IOException {
        settings = initial;
        DurableFiles.createDirectory(directory);
        DurableFiles.createDirectory(directory.resolve("log-file"));
        DurableFiles.createDirectory(directory.resolve("snapshots-file"));
        var disk = new Disk(
                new ManifestFile(directory.resolve("manifest")),
                "file",
                new FileLogProvider(400).open(directory.resolve("log-file")),
                "file",
                wrapper.apply(new FileSnapshotProvider().open(directory.resolve("snapshots-file"))));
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
