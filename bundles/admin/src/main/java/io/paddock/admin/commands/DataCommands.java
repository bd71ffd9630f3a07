package io.paddock.admin.commands;

import static io.paddock.admin.commands.Command.report;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.admin.commands.Command.Needs;
import io.paddock.api.RefusedException;
import io.paddock.api.Zxid;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.http.HttpResponse;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.storage.Checkpoint;
import io.paddock.internal.offline.Backup;
import io.paddock.internal.offline.Progress;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.json.Fields;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The commands about the stored data. */
final class DataCommands {
    private static final Logger LOG = LoggerFactory.getLogger(DataCommands.class);

    /** ZooKeeper's number for its own way of computing digests, which tools read but cannot check. */
    private static final int DIGEST_VERSION = 2;

    private final Supplier<CommandSettings> settings;
    private final LongSupplier nanos;
    private @Nullable Long lastSnapshotNanos;

    DataCommands(Supplier<CommandSettings> settings, LongSupplier nanos) {
        this.settings = settings;
        this.nanos = nanos;
    }

    List<Command> all() {
        return List.of(
                report("dirs", Needs.SERVING, DataCommands::directories),
                report("hash", Needs.SERVING, DataCommands::digests),
                report("last_snapshot lsnp", Needs.SERVING, DataCommands::lastSnapshot),
                new Command(List.of("snapshot", "snap"), Needs.EVERYTHING, this::snapshot),
                new Command(
                        List.of("restore", "rest"),
                        Needs.EVERYTHING,
                        (call, name) -> Answers.error(
                                503,
                                name,
                                "A running member cannot be restored, as it would differ from the others. Stop the"
                                        + " ensemble, and use paddock restore")));
    }

    private static Fields directories(Call call) throws IOException {
        StorageAdmin.Status storage = call.storage();
        return new Fields()
                .with("datadir_size", storage.snapshots().bytes())
                .with("logdir_size", storage.log().bytes());
    }

    private static Fields digests(Call call) throws IOException {
        return new Fields()
                .with(
                        "digests",
                        call.reports().digests().stream()
                                .map(each -> new Fields()
                                        .with("zxid", each.zxid())
                                        .with("digest", each.digest())
                                        .with("digest_version", DIGEST_VERSION))
                                .toList());
    }

    private static Fields lastSnapshot(Call call) throws IOException {
        StorageAdmin.Status storage = call.storage();
        List<Checkpoint> checkpoints = storage.checkpoints();
        // Before the first checkpoint, a start recovers from the empty tree, as ZooKeeper's does from snapshot.0.
        long zxid = checkpoints.isEmpty()
                ? 0
                : checkpoints.get(checkpoints.size() - 1).zxid();
        Path folder = storage.snapshots().directory();
        try (Stream<Path> files = Files.list(folder)) {
            long millis = files.mapToLong(file -> file.toFile().lastModified())
                    .max()
                    .orElse(folder.toFile().lastModified());
            return new Fields().with("zxid", Long.toHexString(zxid)).with("timestamp", MILLISECONDS.toSeconds(millis));
        }
    }

    private HttpResponse snapshot(Call call, String name)
            throws IOException, InterruptedException, AuthenticationException {
        if (!settings.get().snapshotEnabled()) {
            return Answers.error(503, name, "admin.snapshot.enabled is false");
        }
        Snapshot snapshot;
        try {
            snapshot = call.request().viewer().snapshot();
        } catch (RefusedException refused) {
            return Answers.error(
                    403,
                    name,
                    "A snapshot shows everything, so it needs a super user, or the read and admin"
                            + " permissions on every node");
        }
        if (!takeTurn()) {
            return Answers.error(429, name, "The last snapshot is more recent than admin.rateLimiterIntervalInMS");
        }
        if (!Boolean.parseBoolean(call.request().parameter("streaming").orElse("true"))) {
            long zxid = call.services().get(StorageAdmin.class).checkpoint();
            return Answers.of(name, new Fields()).with("last_zxid", Zxid.toString(zxid));
        }
        var size = new Measure();
        write(snapshot, size);
        return HttpResponse.of(200, "application/octet-stream", out -> write(snapshot, out))
                .with("last_zxid", Zxid.toString(snapshot.zxid()))
                .with("snapshot_size", Long.toString(size.bytes));
    }

    private synchronized boolean takeTurn() {
        long now = nanos.getAsLong();
        if (lastSnapshotNanos != null
                && now - lastSnapshotNanos < settings.get().snapshotInterval().toNanos()) {
            return false;
        }
        lastSnapshotNanos = now;
        return true;
    }

    private void write(Snapshot snapshot, OutputStream out) throws IOException {
        Backup.write(snapshot, out, new Progress(LOG::debug, nanos));
    }

    private static final class Measure extends OutputStream {
        long bytes;

        @Override
        public void write(int b) {
            bytes++;
        }

        @Override
        public void write(byte[] array, int offset, int length) {
            bytes += length;
        }
    }
}
