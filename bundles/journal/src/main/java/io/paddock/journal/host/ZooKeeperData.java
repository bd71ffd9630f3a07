package io.paddock.journal.host;

import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import io.paddock.internal.storage.Importer;
import io.paddock.journal.directory.Layout;
import io.paddock.journal.directory.Trees;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sees to it that a server never starts beside ZooKeeper's data without having imported it. */
final class ZooKeeperData {
    @FunctionalInterface
    interface Opening {
        Journal open() throws IOException;
    }

    private ZooKeeperData() {}

    static Journal open(Layout layout, @Nullable Importer importer, StateMachine machine, Opening opening)
            throws IOException {
        if (importer == null) {
            refuse(layout);
        }
        Journal journal = opening.open();
        try {
            Journal adopted = importer == null ? journal : importer.adopt(machine, journal);
            if (adopted.standing().notes().containsKey(Standing.UNFENCED_NOTE)) {
                throw new IOException(
                        "This server's data was imported from "
                                + layout.dataDir().resolve("version-2")
                                + ", which is gone, and ZooKeeper may have gone on since. Put that folder back, or move the folder 'paddock' away to start empty.");
            }
            return adopted;
        } catch (IOException | RuntimeException e) {
            journal.close();
            throw e;
        }
    }

    private static void refuse(Layout layout) throws IOException {
        for (Path directory : List.of(layout.dataDir(), layout.dataLogDir())) {
            Path folder = directory.resolve("version-2");
            if (Trees.children(folder).stream()
                    .map(file -> file.getFileName().toString())
                    .anyMatch(name -> name.startsWith("log.") || name.startsWith("snapshot."))) {
                throw new IOException(folder + " holds ZooKeeper's data. To import it, install the feature migration."
                        + " To start with an empty tree, move that folder away.");
            }
        }
    }
}
