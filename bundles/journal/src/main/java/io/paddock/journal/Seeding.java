package io.paddock.journal;

import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Standing;
import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.internal.offline.Progress;
import java.io.IOException;

/** Gives an empty disk a history that begins with a snapshot. */
public final class Seeding {
    private final Snapshot snapshot;
    private final Checkpoint origin;

    public Seeding(Snapshot snapshot) {
        this.snapshot = snapshot;
        origin = new Checkpoint(1, snapshot.zxid());
    }

    public void writeSnapshot(SnapshotStore store, Progress progress) throws IOException {
        progress.begin("Writing the snapshot");
        store.write(origin, sink -> new Offer(snapshot, () -> true).giveAll(new MeteredSink(sink, progress)));
    }

    /** The last step: until the manifest is there, no server starts on the snapshot. */
    public void writeManifest(ManifestStore store, String logProvider, String snapshotProvider, Standing standing)
            throws IOException {
        var marks = new Manifest.Marks(origin.zxid(), origin.zxid(), false);
        store.replace(ManifestFormat.encode(new Manifest(logProvider, snapshotProvider, standing, origin, 0, marks)));
    }
}
