package io.paddock.quorum.zab;

import io.paddock.quorum.zab.Message.Report;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The other members: which are linked, what they last said, and why the rest are not. */
final class Peers {
    private static final int MOST_KNOCKS = 64;
    private static final Duration KNOCK_LIFETIME = Duration.ofSeconds(5);

    private final Clock clock;
    private final NavigableMap<Long, Long> linkedAt = new TreeMap<>();
    private final NavigableMap<Long, Peer> reported = new TreeMap<>();
    private final Map<Long, String> problems = new HashMap<>();
    private final Map<Long, Long> knocks = new LinkedHashMap<>();
    private long claimant = Status.NOBODY;
    private long claimedAt;

    Peers(Clock clock) {
        this.clock = clock;
    }

    Set<Long> linked() {
        return linkedAt.keySet();
    }

    /** The linked peers that have sent their first report. */
    Collection<Peer> all() {
        return reported.values();
    }

    @Nullable
    Peer get(long id) {
        return reported.get(id);
    }

    void link(long id) {
        linkedAt.put(id, clock.awake());
        problems.remove(id);
    }

    /** Returns whether there was a link. */
    boolean unlink(long id, String problem) {
        problems.put(id, problem);
        reported.remove(id);
        return linkedAt.remove(id) != null;
    }

    Peer update(long id, Report report) {
        Peer peer = reported.computeIfAbsent(id, unused -> new Peer(id, report, clock.awake()));
        peer.report = report;
        return peer;
    }

    boolean isSilentFor(long id, Duration limit) {
        Peer peer = reported.get(id);
        Long since = peer == null ? linkedAt.get(id) : Long.valueOf(peer.heardAt);
        return since == null || clock.hasPassed(limit, since);
    }

    String whyUnlinked(long id) {
        return problems.getOrDefault(id, "no answer yet");
    }

    /** Notes that a stranger claims to be server {@code id}. Anyone can claim that, so it never grants anything. */
    void knock(long id) {
        knocks.remove(id);
        knocks.put(id, clock.awake());
        if (knocks.size() > MOST_KNOCKS) {
            knocks.remove(knocks.keySet().iterator().next());
        }
    }

    boolean isKnocking(long id) {
        Long at = knocks.get(id);
        return at != null && !clock.hasPassed(KNOCK_LIFETIME, at);
    }

    /** Notes that a stranger says that its ensemble includes this server. That too grants nothing. */
    void claim(long id) {
        claimant = id;
        claimedAt = clock.awake();
    }

    /** The stranger that has lately claimed this server, or {@link Status#NOBODY}. */
    long claimant() {
        return clock.hasPassed(KNOCK_LIFETIME, claimedAt) ? Status.NOBODY : claimant;
    }
}
