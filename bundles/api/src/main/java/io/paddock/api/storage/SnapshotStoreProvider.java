package io.paddock.api.storage;

import org.osgi.annotation.versioning.ConsumerType;

/** The service behind a value of the {@code snapshotStore} setting. */
@ConsumerType
public interface SnapshotStoreProvider extends StorageProvider<SnapshotStore> {}
