package io.paddock.quorum.zab;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Replica;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.StateMachine;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Endpoint;
import io.paddock.quorum.membership.Member;
import io.paddock.quorum.membership.PeerAddress;
import io.paddock.quorum.zab.Message.Profile;
import io.paddock.quorum.zab.Message.Report;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One member of an ensemble, without I/O, threads or a clock of its own. Call every method from a task of the
 * executor that it is given. Inputs take note and queue one task on that executor, which acts on all that has gathered.
 * An exception from a method or a task is a broken invariant, after which the member must not be used.
 */
public final class Zab {
    private static final Logger LOG = LoggerFactory.getLogger(Zab.class);
    private static final long SHORTEST_TICK_NANOS = MILLISECONDS.toNanos(1);

    /** A peer may have a shorter {@code leaderTimeout}, while that is being changed. */
    private static final Duration RAREST_REPORTS = Duration.ofMillis(250);

    private final Node node;
    private final Executor executor;
    private AddressBook book;
    private List<PeerAddress> listening = List.of();
    private Map<String, String> facts = Map.of();
    private @Nullable Endpoint clientAddress;
    private @Nullable Runnable whenStopped;
    private long reportedAt;
    private @Nullable State stateAtTick;
    private long zxidAtTick;
    private boolean resting;
    private boolean actQueued;
    private boolean stopped;

    /**
     * Makes a member, which calls nothing that has an effect until {@link #start}.
     *
     * @param executor runs tasks later, one at a time and in order; the journal's threads call it too
     */
    public Zab(
            Settings settings,
            Limits limits,
            StateMachine machine,
            Journal journal,
            Network network,
            Executor executor,
            LongSupplier nanoTime,
            RandomGenerator random) {
        this.executor = executor;
        Executor loop = task -> executor.execute(() -> input(task));
        this.node = new Node(settings, limits, machine, journal, network, loop, nanoTime, random);
        this.book = new AddressBook(settings, node.history.charters());
    }

    /** Whether the settings or the log say where this member listens, or it needs no address. */
    public boolean knowsOwnAddress() {
        return node.isStandalone() || !book.own().isEmpty();
    }

    /** Whether this member is a single server. One that is never gains a peer. */
    public boolean isStandalone() {
        return node.isStandalone();
    }

    public void start() {
        if (node.settings.emptyServersVote()) {
            LOG.warn("emptyServersVote is on. Remove it once the ensemble runs: with it, a lost disk can lose writes");
        }
        Charter charter = node.history.newestCharter();
        if (charter != null && !node.isStandalone() && !charter.published().hasShapeOf(node.settings.file())) {
            LOG.info(
                    "The server lines differ from the membership, which is {}. It changes {}",
                    charter.published().toLine(),
                    node.settings.reconfigEnabled() ? "only by reconfig" : "once a quorum has the same lines");
        }
        assign();
        actSoon();
    }

    /** How long to leave until the next {@link #tick}. Each tick is a heartbeat, and they slow down while nothing is written. */
    public long tickNanos() {
        long wanted = Math.min(
                node.settings.leaderTimeout().toNanos() / (resting ? 5 : 10), node.machine.shortestLeaseNanos() / 6);
        return Math.max(SHORTEST_TICK_NANOS, Math.min(wanted, MILLISECONDS.toNanos(StateMachine.TICK_MILLIS)));
    }

    /** Whether this member has served between its last two ticks, with no write and no election. */
    public boolean isResting() {
        return resting;
    }

    public void tick() {
        input(() -> {
            Duration leaderTimeout = node.settings.leaderTimeout();
            node.clock.tick(leaderTimeout.toNanos() / 4);
            resting =
                    node.role() != Role.LOOKING && node.state.equals(stateAtTick) && zxidAtTick == node.history.last();
            stateAtTick = node.state;
            zxidAtTick = node.history.last();
            Duration silence = Collections.max(List.of(node.settings.syncLimit(), leaderTimeout.multipliedBy(2)));
            for (long id : List.copyOf(node.peers.linked())) {
                if (node.peers.isSilentFor(id, silence)) {
                    node.disconnect(id, "silent for " + silence.toMillis() + " ms");
                }
            }
            // A change of state is reported at once. These reports only show progress and life, and wake every peer.
            node.reportDue |= node.clock.hasPassed(
                    Collections.min(List.of(leaderTimeout.dividedBy(4), RAREST_REPORTS)), reportedAt);
            node.state.tick();
            tickMachine();
        });
    }

    /** Runs the state machine's timers, with no heartbeat. See {@link Replica#tickAfter}. */
    public void tickMachine() {
        input(() -> node.machine.tick(node.state.leadership()));
    }

    /** See {@link Replica#submit}. The state machine may call this from any of its methods. */
    public void submit(byte[] requests) {
        if (node.role() != Role.LOOKING) {
            node.state.submit(requests);
            actSoon();
        }
    }

    /** There is a new link to a peer. */
    public void connected(long peerId) {
        input(() -> {
            node.unlinked(peerId, "it connected again");
            node.peers.link(peerId);
            report(peerId, node.status());
            node.network.send(peerId, profile());
        });
    }

    /** The link to a peer broke, or could not be made. */
    public void disconnected(long peerId, String reason) {
        input(() -> node.unlinked(peerId, reason));
    }

    /** A server that {@link Network#reach} does not name asked for a link, under this id, and was refused. */
    public void knocked(long claimedId) {
        node.peers.knock(claimedId);
    }

    /** Like {@link #knocked}, from a server that says that it {@link #isFounded}. */
    public void claimed(long claimedId) {
        knocked(claimedId);
        node.peers.claim(claimedId);
    }

    /** Whether this member's history holds a membership. */
    public boolean isFounded() {
        return node.isFounded();
    }

    /** Part of a message has arrived. On a slow link the whole may take longer than a peer may be silent. */
    public void receiving(long peerId) {
        Peer peer = node.peers.get(peerId);
        if (peer != null) {
            hear(peer);
        }
    }

    private void hear(Peer peer) {
        // A peer that was silent waits to be told that it is heard again.
        node.reportDue |= node.clock.hasPassed(node.settings.leaderTimeout(), peer.heardAt);
        peer.heardAt = node.clock.awake();
    }

    public void received(long peerId, Message message) {
        if (stopped || !node.peers.linked().contains(peerId)) {
            return;
        }
        Peer peer = message instanceof Report report ? update(peerId, report) : node.peers.get(peerId);
        requireNonNull(peer, "a link starts with a report");
        hear(peer);
        if (message instanceof Profile profile) {
            peer.update(profile);
            updateAddresses();
        } else {
            node.state.received(peerId, message);
        }
        actSoon();
    }

    private Peer update(long peerId, Report report) {
        Peer peer = node.peers.update(peerId, report);
        boolean wasForeign = peer.knownForeign;
        peer.knownForeign = report.status().isForeignTo(node.status());
        if (peer.knownForeign && !wasForeign) {
            LOG.error(
                    "Server {} refuses server {}: {}. Check dataDir and the server lines of both",
                    node.id,
                    peerId,
                    Survey.problem(node, peerId));
        }
        return peer;
    }

    /** Takes new timeouts, or a new override. The id and the file must be the same. */
    public void change(Settings settings) {
        input(() -> node.settings = settings);
    }

    /** See {@link Replica#transferLeadership}. */
    public void transferLeadership(long successor) {
        input(() -> node.state.transferLeadership(successor));
    }

    /** See {@link Replica#isQuorum}. */
    public boolean isQuorum(Set<Long> serverIds) {
        return node.isQuorum(serverIds::contains);
    }

    /** See {@link Replica#advertise}. */
    public void advertise(Map<String, String> newFacts) {
        input(() -> {
            facts = Map.copyOf(newFacts);
            sendProfile();
        });
    }

    public EnsembleStatus status() {
        return Survey.of(node, book, facts);
    }

    /** Hands over leadership, if it has it, and runs {@code done}. After that it ignores every input. */
    public void stop(Runnable done) {
        node.stopping = true;
        whenStopped = done;
        actSoon();
    }

    private void input(Runnable note) {
        if (!stopped) {
            note.run();
            actSoon();
        }
    }

    private void actSoon() {
        if (!actQueued && !stopped) {
            actQueued = true;
            executor.execute(this::act);
        }
    }

    private void act() {
        actQueued = false;
        if (stopped) {
            return;
        }
        State acted;
        do {
            acted = node.state;
            acted.act();
        } while (!acted.isCurrent());
        if (node.chartersChanged) {
            node.chartersChanged = false;
            sendProfile();
            updateAddresses();
        }
        if (node.reportDue) {
            node.reportDue = false;
            reportedAt = node.clock.awake();
            Status status = node.status();
            node.peers.linked().forEach(id -> report(id, status));
        }
        node.network.flush();
        if (whenStopped != null && node.state instanceof Looking) {
            stopped = true;
            whenStopped.run();
        }
    }

    private void report(long peerId, Status status) {
        boolean heard = !node.peers.isSilentFor(peerId, node.settings.leaderTimeout());
        node.network.send(peerId, new Report(status, heard, node.votes(peerId)));
    }

    private void sendProfile() {
        node.peers.linked().forEach(id -> node.network.send(id, profile()));
    }

    private Profile profile() {
        return new Profile(node.settings.file(), node.history.newestCharter(), facts);
    }

    /** A member that missed a change learns from its peers where the new servers are, since one of them may lead. */
    private void updateAddresses() {
        List<Charter> charters = new ArrayList<>(node.history.charters());
        Charter own = node.history.newestCharter();
        for (Peer peer : node.peers.all()) {
            if (peer.charter != null && !peer.knownForeign && (own == null || peer.charter.zxid() > own.zxid())) {
                charters.add(peer.charter);
            }
        }
        charters.sort(Comparator.comparingLong(Charter::zxid));
        book = new AddressBook(node.settings, charters);
        if (node.isStandalone()) {
            node.network.reach(List.of(), Map.of());
        } else {
            // A removed server goes on listening: the others may need it to tell them that the change was committed.
            listening = book.own().isEmpty() ? listening : book.own();
            node.network.reach(listening, book.others());
        }
        Endpoint client = ownClientAddress();
        if (client != null && !client.equals(clientAddress)) {
            assign();
        }
    }

    private void assign() {
        Endpoint client = ownClientAddress();
        clientAddress = client;
        node.machine.assigned(
                node.id, client == null ? null : InetSocketAddress.createUnresolved(client.host(), client.port()));
    }

    /** Only the file and a committed reconfig move the client port. */
    private @Nullable Endpoint ownClientAddress() {
        List<Charter> committed =
                Stream.ofNullable(node.history.committedCharter()).toList();
        Member line = new AddressBook(node.settings, committed).lines().get(node.id);
        return line == null ? null : line.client();
    }
}
