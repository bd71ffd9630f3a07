package io.paddock.internal.monitor;

import io.paddock.api.monitor.Metric;
import io.paddock.api.monitor.MetricSource;
import io.paddock.internal.admin.Sessions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.osgi.annotation.versioning.ProviderType;

/**
 * This server's facts, gathered once. It is registered when the data has been recovered. It obeys no ACL, so filter
 * paths by {@link io.paddock.api.viewer.Viewer#mayKnowOf} before they are shown to a stranger. Methods wait for the event
 * loops, and must not be called on one; none of them holds up clients.
 */
@ProviderType
public interface Monitor {
    /** Waits for nothing. */
    ServerStatus status();

    Traffic traffic();

    List<ConnectionStatus> connections();

    /** The watches set on this server, by session. The cost grows with their number; {@link Traffic} has the count. */
    Map<Long, List<Sessions.Watch>> watches();

    /** The ensemble's ephemeral nodes, by session. */
    Map<Long, List<String>> ephemerals();

    /** At most {@code limit} clients, and at most as many of the paths that pass {@code shown}. */
    Busiest busiest(int limit, Predicate<String> shown);

    /** For how long each member that this one hears has lacked something that this one has committed, by server id. */
    Map<Long, Duration> lag();

    /** The server's own readings, and those of every {@link MetricSource}. */
    List<Metric> metrics();

    /** Whether the server's threads are making progress. If not, only a restart helps. */
    Health live();

    /** Whether the server is in sync with a leader, and serving. */
    Health ready();

    /** Whether the ensemble would go on serving without this server. */
    Health safeToStop();

    void resetTraffic();

    void resetConnections();
}
