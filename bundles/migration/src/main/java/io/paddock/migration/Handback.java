package io.paddock.migration;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import io.paddock.api.storage.DurableFiles;
import io.paddock.migration.format.DataFiles;
import io.paddock.migration.format.Epochs;
import io.paddock.migration.format.SnapshotWriter;
import io.paddock.migration.state.Census;
import io.paddock.migration.state.Passwords;
import io.paddock.tree.Session;
import io.paddock.tree.TreeSnapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Gives a stopped server's directories back to ZooKeeper. After a crash at any step, at most one of the two can start. */
final class Handback {
    private static final String STAGED = ".exporting";
    private static final String PADDOCK_FOLDER = "paddock";

    private final DataFiles files;

    Handback(DataFiles files) {
        this.files = files;
    }

    /** Returns lines for the operator. {@code machine} and {@code standing} are what Paddock's files recover to. */
    List<String> run(StateMachine machine, Standing standing) throws IOException {
        // After a crash the end of the log may hold acknowledged writes. ZooKeeper's leader too keeps its whole log.
        machine.uncommitted().forEach(entry -> machine.commit(entry.last()));
        var state = (TreeSnapshot) machine.snapshot();
        Path staged = files.dataDir().resolve(DataFiles.FOLDER + STAGED);
        requireNoOtherData(state, standing);

        deleteFlat(staged);
        DurableFiles.createDirectory(staged);
        Census census = SnapshotWriter.write(state.tree(), staged);
        // ZooKeeper refuses a current epoch below that of its last zxid.
        long epoch = Math.max(standing.currentEpoch(), Zxid.epoch(state.zxid()));
        boolean member = state.membership() != null || standing.isImported() || standing.isSetAside();
        if (member) {
            new Epochs(Math.max(standing.acceptedEpoch(), epoch), epoch).writeTo(staged);
        }
        publish(staged);
        for (Path directory : List.of(files.dataDir(), files.dataLogDir())) {
            Fence.PADDOCK.raise(directory.resolve(PADDOCK_FOLDER));
        }
        return report(state, standing, census, member);
    }

    /** The one thing that may be there is this same export, from a run that did not finish. */
    private void requireNoOtherData(TreeSnapshot state, Standing standing) throws IOException {
        if (standing.notes().containsKey(Standing.UNFENCED_NOTE) && !Fence.ZOOKEEPER.standsAt(files.snapshotFolder())) {
            throw new IOException("Paddock has not taken over this server yet, and " + files.snapshotFolder()
                    + " is as ZooKeeper left it. There is nothing to export: start ZooKeeper.");
        }
        if (!files.fingerprint().isEmpty() && !files.holdOnlySnapshotOf(state.zxid())) {
            throw new IOException(files.folders() + " holds files already. Move them away first.");
        }
    }

    /** From here on Paddock refuses to start, since there is data of both. */
    private void publish(Path staged) throws IOException {
        Path target = files.snapshotFolder();
        if (!Files.isSameFile(files.dataDir(), files.dataLogDir())) {
            deleteFlat(files.logFolder());
            DurableFiles.createDirectory(files.logFolder());
        }
        if (Files.isDirectory(target)) {
            // An earlier run has published it. Were it deleted first, a crash would let ZooKeeper start empty.
            for (Path file : filesIn(staged)) {
                Files.move(file, target.resolve(file.getFileName()), StandardCopyOption.ATOMIC_MOVE);
            }
            DurableFiles.syncDirectory(target);
            Files.delete(staged);
        } else {
            Files.deleteIfExists(target);
            Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        }
        DurableFiles.syncDirectory(files.dataDir());
    }

    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        }
    }

    /** Deletes a file, or a folder of files. */
    private static void deleteFlat(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            for (Path child : filesIn(path)) {
                Files.delete(child);
            }
        }
        Files.deleteIfExists(path);
    }

    private List<String> report(TreeSnapshot state, Standing standing, Census census, boolean member) {
        int resumable = 0;
        for (Session session : state.tree().sessions()) {
            resumable += session.hasPassword(Passwords.of(session.id())) ? 1 : 0;
        }
        List<String> lines = new ArrayList<>(List.of(
                "Exported " + census + " to " + files.snapshotFolder(),
                "Position: epoch " + standing.currentEpoch() + ", zxid " + Zxid.toString(state.zxid()),
                "Sessions that ZooKeeper opened, and can resume: " + resumable + ". The others will expire"));
        if (census.ttlNodes() > 0) {
            lines.add("Start ZooKeeper with -Dzookeeper.extendedTypesEnabled=true, or it deletes the TTL nodes");
        }
        if (member) {
            lines.add("Export every member. Before you start ZooKeeper on any, give them all the " + DataFiles.FOLDER
                    + " of the one with the highest epoch and, within that, the highest zxid");
        }
        return lines;
    }
}
