/**
 * Storage plug-ins. They see batches and keyed records, never znodes, and the journal above them does the checksums,
 * the recovery and the timing. To add one, register a {@link io.paddock.api.storage.TransactionLogProvider} or a
 * {@link io.paddock.api.storage.SnapshotStoreProvider} service.
 */
@Export
@Version("1.0.0")
@NullMarked
package io.paddock.api.storage;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
