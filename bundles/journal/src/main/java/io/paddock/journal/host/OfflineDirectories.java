package io.paddock.journal.host;

import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Standing;
import io.paddock.api.storage.DurableFiles;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.StorageProvider;
import io.paddock.api.storage.TransactionLog;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.Progress;
import io.paddock.journal.DiskReader;
import io.paddock.journal.FrozenManifest;
import io.paddock.journal.Seeding;
import io.paddock.journal.directory.DirectoryLock;
import io.paddock.journal.directory.Layout;
import io.paddock.journal.directory.ManifestFile;
import io.paddock.journal.directory.Pairing;
import io.paddock.journal.directory.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The configured directories, for tools and imports. */
final class OfflineDirectories implements OfflineStorage {
    private final Layout layout;
    private final Supplier<InstalledProviders<TransactionLog>> logs;
    private final Supplier<InstalledProviders<SnapshotStore>> stores;

    OfflineDirectories(
            Layout layout,
            Supplier<InstalledProviders<TransactionLog>> logs,
            Supplier<InstalledProviders<SnapshotStore>> stores) {
        this.layout = layout;
        this.logs = logs;
        this.stores = stores;
    }

    @Override
    public List<Path> directories() {
        return Stream.of(layout.dataDir(), layout.dataLogDir()).distinct().toList();
    }

    @Override
    public void requireProviders() throws IOException {
        stores.get().named(layout.snapshotProvider(), layout.snapshots());
        logs.get().named(layout.logProvider(), layout.log());
    }

    @Override
    public boolean holdsData() throws IOException {
        if (Files.exists(layout.manifest())) {
            return true;
        }
        boolean seeding = Files.exists(seedingMark());
        for (Path directory : directories()) {
            for (Path child : Trees.children(Layout.folderIn(directory))) {
                String name = child.getFileName().toString();
                boolean isData = name.startsWith("log-") || (name.startsWith("snapshots-") && !seeding);
                if (isData && !Trees.children(child).isEmpty()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** While it is there and the manifest is not, the snapshots are those of a seeding that did not finish. */
    private Path seedingMark() {
        return Layout.folderIn(layout.dataDir()).resolve("seeding");
    }

    @Override
    public Reader reader(boolean serverRuns, Progress progress) throws IOException {
        if (!holdsData()) {
            throw new IOException(Layout.folderIn(layout.dataDir()) + " holds no data.");
        }
        var manifest = new FrozenManifest(new ManifestFile(layout.manifest()));
        var held = layout.with(manifest.snapshotProvider(), manifest.logProvider());
        new Pairing(held).check();
        var resources = new Resources();
        try {
            // In this order, the log reaches each checkpoint that a running server has written.
            SnapshotStore snapshots = stores.get().openToRead(held.snapshotProvider(), held.snapshots(), resources);
            TransactionLog log = logs.get().openToRead(held.logProvider(), held.log(), resources);
            return new DiskReader(manifest, snapshots, log, serverRuns, progress, resources);
        } catch (IOException | RuntimeException e) {
            resources.close();
            throw e;
        }
    }

    @Override
    public void seed(Snapshot snapshot, Standing standing, Progress progress) throws IOException {
        StorageProvider<SnapshotStore> store = stores.get().named(layout.snapshotProvider(), layout.snapshots());
        String log = logs.get().named(layout.logProvider(), layout.log()).name();
        try (var resources = new Resources()) {
            resources.own(DirectoryLock.take(layout));
            if (holdsData()) {
                throw new IOException("There is data in "
                        + directories().stream().map(Layout::folderIn).toList() + " already.");
            }
            DurableFiles.replace(seedingMark(), new byte[0]);
            Trees.empty(layout.snapshots());
            DurableFiles.createDirectory(layout.snapshots());
            var seeding = new Seeding(snapshot);
            seeding.writeSnapshot(resources.own(store.open(layout.snapshots())), progress);
            seeding.writeManifest(new ManifestFile(layout.manifest()), log, store.name(), standing);
            DurableFiles.delete(seedingMark());
        }
    }
}
