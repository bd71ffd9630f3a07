package io.paddock.internal.admin;

import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.Replica;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** The ensemble, as this server sees it. */
@ProviderType
public interface Ensemble {
    /** The key, among a member's facts, of its ACL schemes: sorted, and separated by commas. */
    String ACL_SCHEMES = "aclSchemes";

    /** The key, among a member's facts, of the kinds of node that it has reapers for. */
    String REAPERS = "reapers";

    /** Empty while no quorum bundle is running. */
    Optional<EnsembleStatus> status();

    Safeguards safeguards();

    /** As {@link Replica#transferLeadership}. */
    void transferLeadership(long serverId);
}
