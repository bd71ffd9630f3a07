package io.paddock.quorum.zab;

import io.paddock.quorum.membership.Membership;
import java.time.Duration;

/**
 * What the operator has told a member.
 *
 * @param file the membership in its settings file
 * @param syncLimit how long a silent peer, or a follower that acknowledges nothing, is kept
 * @param initLimit how long an election or a sync may make no progress
 * @param emptyServersVote lets this server vote without having caught up, and found an ensemble with a majority
 */
public record Settings(
        long id,
        Membership file,
        boolean standaloneEnabled,
        boolean reconfigEnabled,
        boolean emptyServersVote,
        Duration leaderTimeout,
        Duration syncLimit,
        Duration initLimit) {

    /** Whether the file describes a server on its own. */
    public boolean isStandalone() {
        return file.members().size() <= (standaloneEnabled ? 1 : 0);
    }
}
