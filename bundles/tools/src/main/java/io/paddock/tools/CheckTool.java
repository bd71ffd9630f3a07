package io.paddock.tools;

import static java.util.Objects.requireNonNull;

import io.paddock.api.Printable;
import io.paddock.api.Zxid;
import io.paddock.api.offline.Inspection;
import io.paddock.api.offline.Invocation;
import io.paddock.api.replication.Standing;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.Progress;
import io.paddock.internal.offline.StateMachines;
import io.paddock.internal.offline.Tool;
import io.paddock.tree.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code paddock check}. That it runs at all shows that the settings, features and drop-ins were accepted. */
@Component
public final class CheckTool implements Tool {
    private final OfflineStorage storage;
    private final StateMachines machines;

    @Reference
    private volatile List<Inspection> inspections = List.of();

    @Activate
    public CheckTool(@Reference OfflineStorage storage, @Reference StateMachines machines) {
        this.storage = storage;
        this.machines = machines;
    }

    @Override
    public String name() {
        return "check";
    }

    @Override
    public int run(Invocation invocation) throws IOException {
        storage.requireProviders();
        say(invocation, "Settings: usable");
        for (Path directory : storage.directories()) {
            requireWritable(directory.resolve("paddock"));
        }
        for (Inspection inspection : inspections) {
            inspection.inspect(invocation);
        }
        if (storage.holdsData()) {
            checkData(invocation, Progress.onStandardError());
        } else {
            say(invocation, "Data: none of Paddock's in " + Words.folders(storage));
        }
        return 0;
    }

    private static void requireWritable(Path folder) throws IOException {
        Path nearest = folder;
        while (!Files.exists(nearest)) {
            nearest = requireNonNull(nearest.getParent());
        }
        if (!Files.isDirectory(nearest)) {
            throw new IOException(nearest + " is not a directory.");
        }
        if (!Files.isWritable(nearest)) {
            System.err.println("This user cannot write in " + Printable.of(nearest.toString())
                    + ", and so could not run the server.");
        }
    }

    private void checkData(Invocation invocation, Progress progress) throws IOException {
        boolean serverRuns = invocation.serverRuns();
        say(invocation, "Data: in " + Words.folders(storage) + (serverRuns ? ", which a server is using" : ""));
        // First, since it shows how far a log is sound that cannot be recovered.
        if (invocation.arguments().contains("--log")) {
            try (OfflineStorage.Reader data = storage.reader(serverRuns, progress)) {
                data.readLog(new LogPrinter(invocation.out())::print);
            }
        }
        describe(invocation, Readings.read(storage, serverRuns, progress, data -> StoredState.of(data, machines)));
        Readings.read(storage, serverRuns, progress, data -> {
            List<String> damage = data.findDamage(machines);
            if (!damage.isEmpty()) {
                throw new IOException("A server can start on this data, but has less to fall back on. "
                        + String.join(". ", damage) + ". Check the disk, and take a backup.");
            }
            return damage;
        });
        say(invocation, "Every snapshot and the whole log are sound");
    }

    private static void describe(Invocation invocation, StoredState state) {
        Tree tree = state.snapshot().tree();
        if (invocation.arguments().contains("--tree")) {
            new TreePrinter(invocation.out()).print(tree);
        }
        OfflineStorage.Contents contents = state.contents();
        Standing standing = contents.standing();
        long sessions =
                StreamSupport.stream(tree.sessions().spliterator(), false).count();
        say(
                invocation,
                "  Providers: snapshotStore=" + contents.snapshotStore() + ", transactionLog="
                        + contents.transactionLog());
        say(
                invocation,
                "  Ensemble: " + (standing.ensembleId().isEmpty() ? "none yet" : standing.ensembleId()) + ", epoch "
                        + standing.acceptedEpoch());
        say(
                invocation,
                "  History: " + contents.summary()
                        + (state.committedZxid() == tree.zxid()
                                ? ""
                                : "; marked as committed up to " + Zxid.toString(state.committedZxid())));
        say(invocation, "  Tree: " + Words.count(tree.nodeCount(), "node") + ", " + Words.count(sessions, "session"));
    }

    private static void say(Invocation invocation, String line) {
        invocation.out().println(Printable.of(line));
        invocation.out().flush();
    }
}
