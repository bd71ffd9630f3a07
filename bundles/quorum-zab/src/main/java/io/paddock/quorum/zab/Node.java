package io.paddock.quorum.zab;

import io.paddock.api.replication.EnsembleStatus.Election;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Membership;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.LongPredicate;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a member has whatever it is doing, and the rules that every state shares. */
final class Node {
    private static final Logger LOG = LoggerFactory.getLogger(Node.class);
    private static final int ELECTIONS_KEPT = 16;
    private static final Duration LONGEST_BETWEEN_CALLS = Duration.ofSeconds(3);

    final long id;
    final Limits limits;
    final StateMachine machine;
    final Network network;
    final RandomGenerator random;
    final Clock clock;
    final Disk disk;
    final History history;
    final Peers peers;
    final ArrayDeque<Election> elections = new ArrayDeque<>();
    Settings settings;
    State state;
    boolean stopping;
    boolean reportDue;
    boolean chartersChanged = true;

    private final Executor loop;
    private Role role = Role.LOOKING;
    private String leaderlessBecause = "this server started";
    private long leaderlessSince;
    private long attempts;

    Node(
            Settings settings,
            Limits limits,
            StateMachine machine,
            Journal journal,
            Network network,
            Executor loop,
            LongSupplier nanoTime,
            RandomGenerator random) {
        this.id = settings.id();
        this.settings = settings;
        this.limits = limits;
        this.machine = machine;
        this.network = network;
        this.loop = loop;
        this.random = random;
        this.clock = new Clock(nanoTime);
        this.disk = new Disk(journal, loop, clock);
        this.history = new History(machine, journal, () -> chartersChanged = true);
        this.peers = new Peers(clock);
        this.leaderlessSince = clock.nanos();
        this.state = new Looking(this, Status.NOBODY);
    }

    Role role() {
        return role;
    }

    long nextAttempt() {
        return ++attempts;
    }

    boolean isFounded() {
        return !history.charters().isEmpty();
    }

    /**
     * Whether this member's history came from ZooKeeper, by its own import or its leader's, and no entry has followed. The
     * voters in its file are then an ensemble already.
     */
    boolean isImported() {
        Standing standing = disk.standing();
        return !isFounded()
                && history.last() != 0
                && (standing.isImported() || standing.ensembleId().startsWith(Status.TAKEN_OVER));
    }

    /** See {@link Status#hasPast}. */
    boolean hasPast() {
        return isFounded() || isImported();
    }

    /** The file alone cannot make a member of a larger ensemble standalone: the others might go on without it. */
    boolean isStandalone() {
        return settings.isStandalone()
                && history.charters().stream()
                        .allMatch(charter ->
                                charter.published().members().keySet().equals(Set.of(id)) && !charter.awaitsJoiners());
    }

    boolean isEmpty() {
        return !disk.hasSynced(id) && !disk.standing().isImported() && !settings.emptyServersVote();
    }

    /**
     * Whether this server may be a wiped member of an ensemble that reconfig has grown beyond its file. Founding another
     * would fork it. The members keep calling, so a server that needs nobody's answer first listens for them.
     */
    boolean mayHaveOutgrownFile() {
        if (history.last() != 0
                || settings.isStandalone()
                || !settings.reconfigEnabled()
                || settings.emptyServersVote()) {
            return false;
        }
        return peers.claimant() != Status.NOBODY
                || (isQuorum(serverId -> serverId == id) && !clock.hasPassed(LONGEST_BETWEEN_CALLS, 0));
    }

    /** Has {@link State#act} called again, after the inputs that are waiting. */
    void actAgain() {
        loop.execute(() -> {});
    }

    boolean votes(long serverId) {
        if (!isFounded()) {
            return settings.isStandalone() ? serverId == id : settings.file().votes(serverId);
        }
        return history.charters().stream().anyMatch(charter -> charter.voting().votes(serverId));
    }

    /** Until an ensemble is founded it takes every voter, since the one that is missing might hold the data. */
    boolean isQuorum(LongPredicate agrees) {
        if (!isFounded()) {
            Membership file = settings.file();
            if (settings.isStandalone()) {
                return agrees.test(id);
            }
            // Even the override first gives a voter that has data the time to call.
            boolean majorityWillDo =
                    isImported() || (settings.emptyServersVote() && clock.hasPassed(LONGEST_BETWEEN_CALLS, 0));
            return majorityWillDo ? file.isQuorum(agrees) : file.isUnanimous(agrees);
        }
        for (Charter charter : history.charters()) {
            if (!charter.voting().isQuorum(agrees)) {
                return false;
            }
        }
        return true;
    }

    /** The peer, if each has lately heard the other and they are not of different ensembles. */
    @Nullable
    Peer responsive(long peerId) {
        Peer peer = peers.get(peerId);
        return peer != null && isResponsive(peer) ? peer : null;
    }

    boolean isResponsive(Peer peer) {
        return peer.report.hearsYou() && !peer.knownForeign && !clock.hasPassed(settings.leaderTimeout(), peer.heardAt);
    }

    Status status() {
        Standing standing = disk.standing();
        boolean diskSlow = disk.isStalledFor(settings.leaderTimeout().dividedBy(2));
        // Having set its files aside, it knows that an ensemble exists, and so neither founds one nor backs a founder.
        boolean setAside = standing.isSetAside();
        return new Status(
                state.activity(),
                role,
                state.leader(),
                standing.ensembleId(),
                standing.acceptedEpoch(),
                standing.currentEpoch(),
                history.last(),
                history.committed(),
                isFounded() || setAside,
                isImported(),
                isEmpty(),
                votes(id) && !setAside && !(hasPast() && isEmpty()) && !stopping && !diskSlow,
                diskSlow);
    }

    void become(State next) {
        state = next;
        reportDue = true;
    }

    /** Gives up leading or following. */
    void look(String reason, long successor) {
        history.commit(history.committed());
        become(new Looking(this, successor));
        if (role == Role.LOOKING) {
            LOG.debug("Server {} looks for a leader again: {}", id, reason);
            return;
        }
        if (role != Role.STANDALONE) {
            LOG.info("Server {} is no longer {}: {}", id, title(role), reason);
        }
        leaderlessBecause = reason;
        leaderlessSince = clock.nanos();
        role = Role.LOOKING;
        machine.roleChanged(role);
    }

    /** Starts to serve, or goes on in another role. */
    void serveAs(Role next, long leaderId) {
        if (next == role) {
            return;
        }
        Role former = role;
        role = next;
        reportDue = true;
        machine.roleChanged(next);
        long epoch = disk.standing().acceptedEpoch();
        if (former != Role.LOOKING) {
            LOG.info("Server {} is now {} in epoch {}: the membership changed", id, title(next), epoch);
            return;
        }
        long now = clock.nanos();
        var election = new Election(epoch, leaderId, leaderlessBecause, Duration.ofNanos(now - leaderlessSince), now);
        if (elections.size() == ELECTIONS_KEPT) {
            elections.remove();
        }
        elections.add(election);
        if (next != Role.STANDALONE) {
            LOG.info(
                    "Server {} is {} in epoch {}, led by server {}, {} ms after {}",
                    id,
                    title(next),
                    epoch,
                    leaderId,
                    election.duration().toMillis(),
                    leaderlessBecause);
        }
    }

    /** Breaks a link, which also frees whatever is queued for it. */
    void disconnect(long peerId, String reason) {
        network.disconnect(peerId);
        unlinked(peerId, reason);
    }

    void unlinked(long peerId, String reason) {
        if (peers.unlink(peerId, reason)) {
            LOG.debug("Server {} lost its link to server {}: {}", id, peerId, reason);
            state.unlinked(peerId, reason);
        }
    }

    private static String title(Role role) {
        return switch (role) {
            case LOOKING -> "looking";
            case FOLLOWER -> "a follower";
            case OBSERVER -> "an observer";
            case LEADER -> "the leader";
            case STANDALONE -> "standalone";
        };
    }
}
