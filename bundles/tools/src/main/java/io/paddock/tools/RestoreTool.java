package io.paddock.tools;

import io.paddock.api.offline.Invocation;
import io.paddock.api.replication.Snapshot;
import io.paddock.internal.offline.Backup;
import io.paddock.internal.offline.BackupFile;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.Progress;
import io.paddock.internal.offline.Tool;
import io.paddock.tree.Tree;
import io.paddock.tree.TreeSnapshot;
import io.paddock.wire.MalformedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code paddock restore}. */
@Component
public final class RestoreTool implements Tool {
    private final OfflineStorage storage;

    @Activate
    public RestoreTool(@Reference OfflineStorage storage) {
        this.storage = storage;
    }

    @Override
    public String name() {
        return "restore";
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        requireNoData();
        var progress = Progress.onStandardError();
        var file = new BackupFile(invocation.arguments().get(0));
        Snapshot.Builder builder = TreeSnapshot.builder();
        Backup backup;
        Tree saved;
        try {
            backup = file.read(builder::add, progress);
            saved = ((TreeSnapshot) builder.build()).tree();
        } catch (MalformedException e) {
            throw new IOException("The records of " + file.name() + " make no sense: " + e.getMessage(), e);
        }
        var restoration = Restoration.of(backup, saved, Instant.now());
        storage.seed(restoration.snapshot(), restoration.standing(), progress);
        invocation.out().println("Restored the backup of " + backup.describe() + ", into " + Words.folders(storage));
        invocation
                .out()
                .println("It has " + Words.count(restoration.snapshot().tree().nodeCount(), "node") + ". Left out: "
                        + Words.count(restoration.sessionsDropped(), "session") + " and "
                        + Words.count(restoration.ephemeralsDropped(), "ephemeral node"));
        return 0;
    }

    private void requireNoData() throws IOException {
        if (storage.holdsData()) {
            throw new IOException("There is data in " + Words.folders(storage) + " already, and a restore replaces"
                    + " none. Move the manifest and the log-* and snapshots-* files aside, or set another dataDir.");
        }
        for (Path directory : storage.directories()) {
            Path zooKeepers = directory.resolve("version-2");
            if (Files.isDirectory(zooKeepers)) {
                try (Stream<Path> files = Files.list(zooKeepers)) {
                    if (files.findAny().isPresent()) {
                        throw new IOException(zooKeepers + " holds ZooKeeper's data, and a restore replaces none."
                                + " Move it aside, or set another directory.");
                    }
                }
            }
        }
    }
}
