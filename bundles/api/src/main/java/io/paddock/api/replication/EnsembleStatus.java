package io.paddock.api.replication;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The ensemble as one member saw it a moment ago.
 *
 * @param leaderId -1 if this member has no leader
 * @param members this member and those it knows of, by ascending id
 * @param elections the last few that this member took part in, oldest first
 * @param dispensable whether the other voters that are in sync and have no problem make a quorum
 */
public record EnsembleStatus(
        String ensembleId,
        long serverId,
        Role role,
        long leaderId,
        long epoch,
        List<MemberStatus> members,
        List<Election> elections,
        boolean dispensable) {
    public Optional<MemberStatus> member(long id) {
        return members.stream().filter(member -> member.id() == id).findFirst();
    }

    /**
     * One member. Of a member that cannot be reached, only the id, the address and the vote are known.
     *
     * @param address its {@code server.N} value; empty for a standalone server
     * @param linked whether it is this member, or has a link to it
     * @param lag how many transactions its commit point is behind the newest known, counting the newest epoch only
     * @param problem why it takes no part, or empty
     * @param facts what it gave to {@link Replica#advertise}
     */
    public record MemberStatus(
            long id,
            String address,
            boolean voter,
            boolean linked,
            Role role,
            long lastZxid,
            long committedZxid,
            long lag,
            String problem,
            Map<String, String> facts) {}

    /**
     * A spell without a leader, and how it ended.
     *
     * @param endedNanos by {@link System#nanoTime}
     */
    public record Election(long epoch, long leaderId, String reason, Duration duration, long endedNanos) {}
}
