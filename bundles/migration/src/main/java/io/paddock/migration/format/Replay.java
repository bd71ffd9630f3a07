package io.paddock.migration.format;

import io.paddock.api.Zxid;
import io.paddock.migration.format.DataFiles.Named;
import io.paddock.migration.state.Database;
import io.paddock.migration.state.Digest;
import io.paddock.wire.MalformedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Applies the logs to a snapshot's nodes, and refuses a history with a gap in it. */
final class Replay {
    private final Database database;
    private final List<Named> passedOver;
    private final Consumer<String> progress;
    private @Nullable Digest digest;
    private Path lastFile;
    private long last;
    private long transactions;

    /**
     * @param start the snapshot, or the folder that has none
     * @param passedOver newer snapshots, which the log has to stand in for
     */
    Replay(Database database, Named start, List<Named> passedOver, Consumer<String> progress) {
        this.database = database;
        this.passedOver = passedOver;
        this.progress = progress;
        lastFile = start.path();
        last = start.zxid();
    }

    void run(List<Named> logs) throws IOException {
        int first = 0;
        while (first + 1 < logs.size() && logs.get(first + 1).zxid() <= last) {
            first++;
        }
        for (int i = first; i < logs.size(); i++) {
            Path file = logs.get(i).path();
            progress.accept("Replaying " + file);
            try (var log = new LogReader(file, i == logs.size() - 1)) {
                for (byte[] payload = log.next(); payload != null; payload = log.next()) {
                    apply(new Transaction(payload), file);
                }
            } catch (MalformedException e) {
                throw new DamagedFileException(
                        file, "has a record after " + Zxid.toString(last) + " that cannot be read: " + e.getMessage());
            }
        }
    }

    private void apply(Transaction transaction, Path file) throws DamagedFileException {
        long zxid = transaction.zxid;
        if (zxid <= last) {
            return;
        }
        if (zxid != last + 1 && !beginsNextEpoch(zxid)) {
            throw new DamagedFileException(
                    file,
                    "goes on with %s, but the history before it ends at %s, in %s: transactions are missing"
                            .formatted(Zxid.toString(zxid), Zxid.toString(last), lastFile));
        }
        OptionalLong recorded = transaction.applyTo(database);
        if (recorded.isPresent()) {
            digest = new Digest(zxid, recorded.getAsLong(), file);
        } else if (!transaction.isError()) {
            digest = null;
        }
        last = zxid;
        lastFile = file;
        transactions++;
    }

    /** The log does not say where an epoch ended, and what a sync brought before the next may be in its snapshot alone. */
    private boolean beginsNextEpoch(long zxid) {
        return Zxid.epoch(zxid) > Zxid.epoch(last)
                && Zxid.counter(zxid) == 1
                && passedOver.stream().noneMatch(snapshot -> snapshot.zxid() > last && snapshot.zxid() < zxid);
    }

    long last() {
        return last;
    }

    Path lastFile() {
        return lastFile;
    }

    long transactions() {
        return transactions;
    }

    /** What the log says that the digest of the final tree is. */
    @Nullable
    Digest digest() {
        return digest;
    }
}
