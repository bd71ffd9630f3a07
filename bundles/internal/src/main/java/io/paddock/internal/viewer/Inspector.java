package io.paddock.internal.viewer;

import io.paddock.api.RefusedException;
import io.paddock.api.Stat;
import io.paddock.api.client.Client;
import io.paddock.api.recipes.Instance;
import io.paddock.api.viewer.Viewer;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Describes locks, elections and registries, whether Paddock's or Curator's, as far as {@code client} may read them. */
@ProviderType
public interface Inspector {
    /** Which recipe the nodes belong to. */
    enum Kind {
        MUTEX,
        READ_WRITE_LOCK,
        SEMAPHORE,
        ELECTION
    }

    /**
     * A holder, a leader, or one who waits to be.
     *
     * @param path its node. Deleting that breaks its hold.
     * @param shared whether it is a reader or has a semaphore's lease
     * @param label the node's data: an election's id, a Curator client's own address, a Paddock session's name
     * @param stat null, with an empty label, if the ACL hides the node. {@code ephemeralOwner} is the session, {@code
     *     czxid} the fencing token, and {@code ctime} when it asked.
     */
    record Claim(
            String path,
            boolean holds,
            boolean shared,
            String label,
            @Nullable Stat stat) {}

    /** A lock or an election, with at least one claim. Claims are in the order of the queue, so holders come first. */
    record Contest(String path, Kind kind, List<Claim> claims) {
        public List<Claim> holders() {
            return claims.stream().filter(Claim::holds).toList();
        }

        public List<Claim> waiters() {
            return claims.stream().filter(claim -> !claim.holds()).toList();
        }
    }

    /**
     * What a search found, in order of path.
     *
     * @param unreadable how many nodes the ACLs kept it out of
     * @param truncated whether it stopped at its limit
     */
    record Survey(List<Contest> contests, int unreadable, boolean truncated) {}

    record Registered(Instance instance, Stat stat) {}

    /** Searches at and below {@code top}, nearest first, and reads the children of at most {@code maxNodes} nodes. */
    Survey find(Client client, String top, int maxNodes) throws RefusedException, InterruptedException;

    /**
     * The first {@code limit} locks and elections in which any of these nodes is a claim, in order of path. Those that
     * {@code viewer} could not find by listing are left out.
     */
    List<Contest> among(Viewer viewer, Collection<String> ephemeralPaths, int limit)
            throws RefusedException, InterruptedException;

    /** Empty if nobody holds or waits for anything at {@code path}. */
    Optional<Contest> describe(Client client, String path) throws RefusedException, InterruptedException;

    /** The instances of all services under a registry's base path, in order of service and id. */
    List<Registered> instances(Client client, String basePath) throws RefusedException, InterruptedException;
}
