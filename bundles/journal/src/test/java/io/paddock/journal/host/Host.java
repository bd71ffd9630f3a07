package io.paddock.journal.host;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Journal;
import io.paddock.api.storage.DurableFiles;
import io.paddock.api.storage.StorageProvider;
import io.paddock.journal.JournalSettings;
import io.paddock.journal.ListMachine;
import io.paddock.journal.directory.Layout;
import io.paddock.journal.directory.Trees;
import io.paddock.journal.space.Volume;
import io.paddock.storage.file.FileLogProvider;
import io.paddock.storage.file.FileSnapshotProvider;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;

/** Storage with its real threads, two directories, and the file providers under the names {@code a} and {@code b}. */
final class Host implements AutoCloseable {
    static final Volume.Gauge UNMEASURED = gauge(() -> 0, () -> 0);

    final DirectoryStorage storage;
    final Layout layout;
    final CompletableFuture<String> failed = new CompletableFuture<>();
    ListMachine machine = new ListMachine();
    Journal journal;
    volatile JournalSettings settings = JournalSettings.checkpointingEvery(1500);

    Host(Path top, String snapshots, String log) throws IOException {
        this(top, snapshots, log, UNMEASURED);
    }

    Host(Path top, String snapshots, String log, Volume.Gauge gauge) throws IOException {
        layout = new Layout(top.resolve("data"), top.resolve("log"), snapshots, log);
        storage = new DirectoryStorage(layout, () -> settings, gauge, (reason, cause) -> failed.complete(reason));
        for (String name : List.of("a", "b")) {
            storage.logs().add(named(name, new FileLogProvider(1000)::open), "bundle." + name);
            storage.stores().add(named(name, new FileSnapshotProvider()::open), "bundle." + name);
        }
    }

    static <T extends Closeable> StorageProvider<T> named(String name, Slot.Use<Path, T> opener) {
        return new StorageProvider<>() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public T open(Path directory) throws IOException {
                return opener.apply(directory);
            }
        };
    }

    /** One file system under both directories. */
    static Volume.Gauge gauge(LongSupplier size, LongSupplier free) {
        return new Volume.Gauge() {
            @Override
            public long size(Path folder) {
                return size.getAsLong();
            }

            @Override
            public long free(Path folder) {
                return free.getAsLong();
            }

            @Override
            public boolean isShared(Path folder, Path other) {
                return true;
            }
        };
    }

    Host open() throws IOException {
        machine = new ListMachine();
        journal = storage.open(machine, failed::complete);
        return this;
    }

    /** Appends an entry, and tells whether it became durable before the disk failed. */
    boolean tryAppend(int bytes) {
        long last = machine.last();
        var entry = new Entry(last, last + 1, last + 1, null, new byte[bytes]);
        machine.commit(last);
        machine.accept(entry);
        journal.append(entry, last);
        var durable = new CompletableFuture<Boolean>();
        journal.whenDurable(() -> durable.complete(true));
        CompletableFuture.anyOf(durable, failed).join();
        return durable.isDone();
    }

    void append(int count) {
        for (int i = 0; i < count; i++) {
            assertThat(tryAppend(50)).isTrue();
        }
    }

    List<String> history() {
        return ListMachine.describe(machine.history());
    }

    /** The providers' folders and labels, in both directories. */
    List<String> providerFiles() throws IOException {
        List<String> names = new ArrayList<>();
        for (Path folder : layout.folders()) {
            Trees.children(folder).forEach(file -> names.add(file.getFileName().toString()));
        }
        names.removeIf(name -> !name.matches("(log|snapshots)-.*") || name.endsWith(DurableFiles.UNFINISHED));
        return names;
    }

    void awaitMoves() throws Exception {
        await(() -> storage.status().moves().isEmpty());
    }

    /** The test's timeout ends the wait. */
    void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            assertThat(failed).isNotDone();
            Thread.sleep(1);
        }
    }

    @Override
    public void close() {
        storage.close();
    }
}
