package io.paddock.migration;

import static io.paddock.api.replication.Standing.UNFENCED_NOTE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import io.paddock.migration.format.DataFiles;
import io.paddock.migration.format.Recovered;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Imports ZooKeeper's data at a start. Until ZooKeeper is fenced off its files are the truth, and every start imports
 * them afresh, so a crash at any step needs no repair.
 */
final class Takeover {

    private static final Logger LOG = LoggerFactory.getLogger(Takeover.class);

    /** What a start has to do. */
    enum Step {
        NOTHING,
        IMPORT,
        FINISH_FENCE
    }

    /** Makes sure that ZooKeeper has stopped, until the result is closed. */
    @FunctionalInterface
    interface Exclusion {
        Closeable begin() throws IOException;
    }

    private final Installation zooKeeper;
    private final DataFiles files;
    private final Exclusion exclusion;
    private final Halt halt;

    Takeover(Installation zooKeeper, Exclusion exclusion, Halt halt) {
        this.zooKeeper = zooKeeper;
        this.files = zooKeeper.files();
        this.exclusion = exclusion;
        this.halt = halt;
    }

    /** Throws if a server must not start on what it has recovered. */
    static Step stepFor(DataFiles files, StateMachine machine, Standing standing) throws IOException {
        boolean hasHistory =
                machine.snapshot().zxid() != 0 || !machine.uncommitted().isEmpty();
        boolean unfenced = standing.notes().containsKey(UNFENCED_NOTE) && (standing.isImported() || !hasHistory);
        if (unfenced && Fence.ZOOKEEPER.standsAt(files.snapshotFolder())) {
            return Step.FINISH_FENCE;
        }
        if (unfenced) {
            requireNoFreshStart(files.snapshotFolder());
        }
        if (!files.exist()) {
            return Step.NOTHING;
        }
        if (!unfenced && (hasHistory || standing.isSetAside())) {
            throw new IOException(files.folders() + " holds ZooKeeper's data, and Paddock has data of its own beside"
                    + " it. Only you know which is newer: move either 'version-2' or 'paddock' away.");
        }
        return Step.IMPORT;
    }

    /** Another import would replace the real data with whatever a ZooKeeper that started empty has written. */
    private static void requireNoFreshStart(Path folder) throws IOException {
        if (Fence.ZOOKEEPER.wasUndercutAt(folder)) {
            throw new IOException(
                    "A crash cut the takeover short, and ZooKeeper has since started on an empty " + folder
                            + ". Its earlier files are in " + Fence.ZOOKEEPER.aside(folder)
                            + ". Stop ZooKeeper. If it has fetched the data from a leader, delete "
                            + Fence.ZOOKEEPER.notice(folder) + " to import that. If not, move " + folder
                            + " away to go on with the earlier data.");
        }
    }

    Journal adopt(StateMachine machine, Journal journal) throws IOException {
        return switch (stepFor(files, machine, journal.standing())) {
            case NOTHING -> journal;
            case IMPORT -> importInto(machine, journal);
            case FINISH_FENCE -> {
                fence();
                journal.store(marked(journal.standing(), false));
                yield journal;
            }
        };
    }

    private Journal importInto(StateMachine machine, Journal journal) throws IOException {
        try (Closeable unused = exclusion.begin()) {
            long began = System.nanoTime();
            LOG.info(
                    "Importing ZooKeeper's data from {}",
                    Printable.of(files.snapshotFolder().toString()));
            List<String> asRead = files.fingerprint();
            Recovered recovered = zooKeeper.recover(line -> LOG.info("{}", Printable.of(line)));
            requireUnchanged(asRead);
            recovered.remarks().forEach(remark -> LOG.warn("{}", Printable.of(remark)));

            // ZooKeeper's member has no history if it has never had a leader, and then it is an empty server here too.
            Snapshot state = recovered.state();
            var standing = new Standing(
                    "",
                    recovered.epochs().accepted(),
                    recovered.epochs().current(),
                    state.zxid() == 0 ? Map.of() : Map.of(Standing.IMPORTED_NOTE, "true"));
            boolean replacesHistory = state.zxid() != 0 || machine.snapshot().zxid() != 0;
            for (Path folder : files.folders()) {
                Fence.ZOOKEEPER.makeRoomFor(folder);
            }
            journal.store(marked(standing, true));
            if (replacesHistory) {
                journal.install(state);
                machine.restore(state);
            }
            LOG.info("Imported {} ({} ms)", recovered.summary(), NANOSECONDS.toMillis(System.nanoTime() - began));
            return new FencingJournal(journal, standing, () -> fenceIfUnchanged(asRead), halt);
        }
    }

    private static Standing marked(Standing standing, boolean unfenced) {
        var notes = new HashMap<>(standing.notes());
        notes.compute(UNFENCED_NOTE, (key, old) -> unfenced ? "true" : null);
        return new Standing(standing.ensembleId(), standing.acceptedEpoch(), standing.currentEpoch(), notes);
    }

    private void fenceIfUnchanged(List<String> asRead) throws IOException {
        requireUnchanged(asRead);
        fence();
    }

    private void requireUnchanged(List<String> asRead) throws IOException {
        if (!files.fingerprint().equals(asRead)) {
            throw new IOException("The files in " + files.folders() + " have changed since the import began. Make sure"
                    + " that ZooKeeper has stopped, and start Paddock again.");
        }
    }

    private void fence() throws IOException {
        for (Path folder : files.folders()) {
            try {
                Fence.ZOOKEEPER.raise(folder);
            } catch (IOException e) {
                throw new IOException("Cannot rename " + folder + ", to keep ZooKeeper from starting on it: " + e, e);
            }
        }
        LOG.info(
                "ZooKeeper can no longer start here. Its files are kept in {}, and the way back is paddock export",
                Printable.of(Fence.ZOOKEEPER.aside(files.snapshotFolder()).toString()));
    }
}
