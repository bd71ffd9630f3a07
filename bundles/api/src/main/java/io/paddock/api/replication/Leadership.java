package io.paddock.api.replication;

import io.paddock.api.RefusedException;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** What a leader's state machine may ask the quorum, during the call that passes it. */
@ProviderType
public interface Leadership {
    /**
     * When, by {@link System#nanoTime}, this leader last heard from {@code serverId} while that server was in sync. It is
     * never before this leader took office, for an unknown id too; for the leader's own id it is now.
     */
    long lastHeardNanos(long serverId);

    /**
     * Works out the membership that a reconfig request asks for, and changes nothing. The change takes effect if the
     * state machine returns it in its entry.
     *
     * @param zxid the transaction that would make the change, and so its version
     * @throws RefusedException with the code that ZooKeeper gives, from its checks that come before the permission
     */
    MembershipChange plan(
            @Nullable String joining,
            @Nullable String leaving,
            @Nullable String newMembers,
            long fromVersion,
            long zxid)
            throws RefusedException;
}
