package io.paddock.server.monitor;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.EnsembleStatus.MemberStatus;
import io.paddock.api.replication.Role;
import io.paddock.server.status.Cooldown;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns how far each member is behind into how long, and has the leader warn of one that stays behind. */
final class LagWatch {
    private static final Logger LOG = LoggerFactory.getLogger(LagWatch.class);
    private static final long MARK_NANOS = MILLISECONDS.toNanos(250);
    private static final Duration WORTH_A_WARNING = Duration.ofSeconds(5);

    /** This server had committed {@code zxid} by then. */
    private record Mark(long zxid, long atNanos) {}

    /** For each member that is behind, marks that it has not reached, oldest first. */
    private final Map<Long, Deque<Mark>> unreached = new TreeMap<>();

    private final Map<Long, Cooldown> cooldowns = new HashMap<>();
    private long markedNanos;
    private volatile Map<Long, Duration> lag = Map.of();

    LagWatch(long nowNanos) {
        markedNanos = nowNanos;
    }

    Map<Long, Duration> lag() {
        return lag;
    }

    /** Runs on the replica's thread. */
    void tick(EnsembleStatus status, long nowNanos) {
        if (nowNanos - markedNanos < MARK_NANOS) {
            return;
        }
        markedNanos = nowNanos;
        long committed = status.member(status.serverId())
                .map(MemberStatus::committedZxid)
                .orElse(0L);
        Map<Long, Duration> measured = new TreeMap<>();
        for (MemberStatus member : status.members()) {
            if (member.id() != status.serverId() && member.linked()) {
                Duration behind = behind(member, new Mark(committed, nowNanos));
                measured.put(member.id(), behind);
                if (status.role() == Role.LEADER && behind.compareTo(WORTH_A_WARNING) >= 0) {
                    warn(member, behind, nowNanos);
                }
            }
        }
        unreached.keySet().retainAll(measured.keySet());
        lag = Collections.unmodifiableMap(measured);
    }

    private Duration behind(MemberStatus member, Mark now) {
        Deque<Mark> marks = unreached.computeIfAbsent(member.id(), id -> new ArrayDeque<>());
        // Marks thin out as the lag grows, which bounds their number and keeps the error to a hundredth.
        if (marks.isEmpty()
                || (now.atNanos() - marks.getLast().atNanos()) * 100
                        >= now.atNanos() - marks.getFirst().atNanos()) {
            marks.add(now);
        }
        while (!marks.isEmpty() && marks.getFirst().zxid() <= member.committedZxid()) {
            marks.removeFirst();
        }
        return marks.isEmpty()
                ? Duration.ZERO
                : Duration.ofNanos(now.atNanos() - marks.getFirst().atNanos());
    }

    private void warn(MemberStatus member, Duration behind, long nowNanos) {
        if (cooldowns.computeIfAbsent(member.id(), id -> new Cooldown()).allows(nowNanos)) {
            LOG.warn(
                    "Server {} is {} s and {} transactions behind: {}. Stop no other server until it has caught up."
                            + " Check its fsync time, its garbage collection and its link to this server",
                    member.id(),
                    behind.toSeconds(),
                    member.lag(),
                    cause(member));
        }
    }

    private static String cause(MemberStatus member) {
        if (!member.problem().isEmpty()) {
            return member.problem();
        }
        return member.role() == Role.LOOKING ? "it is still syncing" : "it takes writes more slowly than they come";
    }
}
