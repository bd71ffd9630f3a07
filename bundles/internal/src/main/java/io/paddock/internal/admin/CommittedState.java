package io.paddock.internal.admin;

import io.paddock.api.replication.Snapshot;
import org.osgi.annotation.versioning.ProviderType;

/** The running server's state, for a backup. */
@ProviderType
public interface CommittedState {
    /** All that this server knows to be committed. Taking it and reading it hold up nobody. */
    Snapshot snapshot();

    /** Whether the state is ZooKeeper's, with no leader's word on it yet. Its end may then never have been committed. */
    boolean isUnconfirmedImport();
}
