package io.paddock.api.reaping;

import io.paddock.api.NodeKind;
import java.util.OptionalLong;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Says when nodes of one kind are deleted. Only the leader asks: once for each candidate when it takes office or a reaper
 * is registered or modified, and again whenever a candidate changes. It deletes a node at its due time, unless the
 * node has changed since the question. Methods must not block.
 */
@ConsumerType
public interface Reaper {
    /** {@link NodeKind#CONTAINER} or {@link NodeKind#TTL}. */
    NodeKind kind();

    /** The wall-clock time from which the node may be deleted, or empty to keep it. */
    OptionalLong dueAtMillis(Candidate candidate);

    /** The most nodes to delete in a minute. */
    default int maxPerMinute() {
        return Integer.MAX_VALUE;
    }
}
