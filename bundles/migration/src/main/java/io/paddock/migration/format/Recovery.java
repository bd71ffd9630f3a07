package io.paddock.migration.format;

import io.paddock.api.Zxid;
import io.paddock.migration.format.DataFiles.Named;
import io.paddock.migration.state.Conversion;
import io.paddock.migration.state.Database;
import io.paddock.migration.state.Digest;
import io.paddock.migration.state.Usage;
import io.paddock.tree.TreeSnapshot;
import io.paddock.wire.MalformedException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recovers what ZooKeeper would from its files, and changes none. Where ZooKeeper would lose data silently, it refuses. */
public final class Recovery {
    private final DataFiles files;
    private final boolean verifiesDigest;
    private final Consumer<String> progress;
    private final List<String> remarks = new ArrayList<>();

    /** The snapshots that could not be used, and that the log must therefore make up for. */
    private final List<Named> passedOver = new ArrayList<>();

    private final List<Named> unfinished = new ArrayList<>();

    private Recovery(DataFiles files, boolean verifiesDigest, Consumer<String> progress) {
        this.files = files;
        this.verifiesDigest = verifiesDigest;
        this.progress = progress;
    }

    /** Throws an exception whose message names the file at fault. */
    public static Recovered of(DataFiles files, boolean verifiesDigest, Consumer<String> progress) throws IOException {
        var recovery = new Recovery(files, verifiesDigest, progress);
        try {
            return recovery.run();
        } catch (DamagedFileException e) {
            throw new IOException(
                    Stream.concat(Stream.of(e.getMessage()), recovery.remarks.stream())
                            .collect(Collectors.joining(". ")),
                    e);
        }
    }

    private Recovered run() throws IOException {
        files.checkLayout();
        List<Named> snapshots = files.snapshots();
        for (int i = snapshots.size() - 1; i >= 0; i--) {
            SnapshotReader.Content content = read(snapshots.get(i));
            if (content != null) {
                return recover(snapshots.get(i), content, true);
            }
        }
        return recover(
                new Named(files.snapshotFolder(), 0), new SnapshotReader.Content(Database.initial(), 0, null), false);
    }

    private SnapshotReader.@Nullable Content read(Named snapshot) throws IOException {
        progress.accept("Reading " + snapshot.path());
        try {
            return SnapshotReader.read(snapshot.path());
        } catch (EOFException early) {
            remarks.add(snapshot.path() + " is unfinished, and was passed over");
            unfinished.add(snapshot);
        } catch (DamagedFileException damaged) {
            remarks.add(damaged.getMessage() + ", and was passed over");
        }
        passedOver.add(snapshot);
        return null;
    }

    private Recovered recover(Named start, SnapshotReader.Content content, boolean fromSnapshot) throws IOException {
        Database database = content.database();
        if (!fromSnapshot) {
            database.addBuiltIns();
        }
        var replay = new Replay(database, start, passedOver, progress);
        replay.run(files.logs());
        long last = replay.last();
        Epochs epochs = Epochs.read(files.snapshotFolder(), last);
        // A member that dies in a sync, or whose log lags, has acknowledged nothing that is in that snapshot alone.
        // One whose epoch is beyond its log has finished a sync, and would win an election without what that brought.
        boolean logSuffices =
                Files.exists(files.snapshotFolder().resolve(Epochs.CURRENT)) && epochs.current() <= Zxid.epoch(last);
        for (Named snapshot : passedOver) {
            if (!(logSuffices && unfinished.contains(snapshot))) {
                requireLog(replay, snapshot.zxid(), snapshot.path());
            }
        }
        requireLog(replay, content.reaches(), start.path());
        if (!fromSnapshot && database.misses() > 0) {
            throw new DamagedFileException(start.path(), "has no sound snapshot, and the log needs one");
        }
        Digest inSnapshot = content.digest();
        String verdict =
                verify(inSnapshot != null && inSnapshot.zxid() == last ? inSnapshot : replay.digest(), database);

        int orphans = database.deleteOrphans(last);
        if (orphans > 0) {
            remarks.add(orphans + " ephemeral nodes had no session, and were left out");
        }
        database.addBuiltIns();
        Usage.recount(database);
        // A member without a transaction still has a vote, and the zxid 0 would say that it is empty.
        var conversion = new Conversion(database, last == 0 ? Zxid.of(epochs.current(), 0) : last);
        TreeSnapshot state;
        try {
            state = conversion.run();
        } catch (MalformedException e) {
            throw new DamagedFileException(start.path(), "and the log make no sound tree: " + e.getMessage());
        }
        requireLog(replay, conversion.newestZxid(), start.path());
        String origin = String.format(
                Locale.ROOT,
                "%s and %,d logged transactions; %s",
                fromSnapshot ? start.path().getFileName() : "no snapshot",
                replay.transactions(),
                verdict);
        return new Recovered(state, epochs, conversion.census(), origin, List.copyOf(remarks));
    }

    private static void requireLog(Replay replay, long zxid, Path witness) throws DamagedFileException {
        if (replay.last() < zxid) {
            throw new DamagedFileException(
                    witness,
                    "shows that the history reached %s, but it ends at %s, in %s: transactions are missing"
                            .formatted(Zxid.toString(zxid), Zxid.toString(replay.last()), replay.lastFile()));
        }
    }

    private String verify(@Nullable Digest digest, Database database) throws DamagedFileException {
        if (digest == null || !verifiesDigest) {
            return digest == null ? "there is no digest to verify" : "the digest was not verified";
        }
        if (!digest.matches(database)) {
            throw new DamagedFileException(
                    digest.file(),
                    "has a digest for " + Zxid.toString(digest.zxid()) + " that the tree does not match. To import the"
                            + " tree as it is, set digest.enabled=false");
        }
        return "ZooKeeper's digest matches";
    }
}
