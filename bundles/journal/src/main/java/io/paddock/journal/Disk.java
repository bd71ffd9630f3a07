package io.paddock.journal;

import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.TransactionLog;

/**
 * Where a journal keeps things. Whoever opened the log and the store closes them, after the journal.
 *
 * @param logProvider the name of the provider that opened {@code log}
 * @param snapshotProvider the name of the provider that opened {@code snapshots}
 */
public record Disk(
        ManifestStore manifest,
        String logProvider,
        TransactionLog log,
        String snapshotProvider,
        SnapshotStore snapshots) {}
