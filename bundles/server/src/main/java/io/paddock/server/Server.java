package io.paddock.server;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Replica;
import io.paddock.api.replication.Replication;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.StateMachine;
import io.paddock.internal.admin.Ensemble;
import io.paddock.internal.admin.Sessions;
import io.paddock.internal.monitor.ZooKeeperReports;
import io.paddock.internal.storage.Storage;
import io.paddock.internal.transport.ClientService;
import io.paddock.internal.transport.Lane;
import io.paddock.internal.transport.LimitCounts;
import io.paddock.internal.transport.Word;
import io.paddock.internal.viewer.Viewers;
import io.paddock.server.acl.Schemes;
import io.paddock.server.admin.EnsembleAdmin;
import io.paddock.server.admin.SessionAdmin;
import io.paddock.server.audit.AuditTrail;
import io.paddock.server.context.Clock;
import io.paddock.server.context.Context;
import io.paddock.server.context.ServerSettings;
import io.paddock.server.feed.Feed;
import io.paddock.server.guard.DigestWatch;
import io.paddock.server.guard.LogBudget;
import io.paddock.server.guard.TreeBudget;
import io.paddock.server.lane.ServerLane;
import io.paddock.server.limits.Limiter;
import io.paddock.server.monitor.FourLetterWords;
import io.paddock.server.monitor.Guards;
import io.paddock.server.monitor.Reports;
import io.paddock.server.monitor.ServerMonitor;
import io.paddock.server.session.EndedSessions;
import io.paddock.server.session.OwnedSessions;
import io.paddock.server.state.MemberAddress;
import io.paddock.server.state.Reaping;
import io.paddock.server.state.ReplicatedTree;
import io.paddock.server.viewer.TreeViewers;
import io.paddock.tree.Tree;
import io.paddock.tree.TreeSnapshot;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** A whole server without its sockets, disk and peers: it starts no thread and does no I/O. */
public final class Server implements ClientService {
    private final Context context;
    private final Executor authWorkers;
    private final AuditTrail auditTrail;
    private final Feed feed;
    private final Schemes schemes;
    private final OwnedSessions owned;
    private final Reaping reaping;
    private final MemberAddress memberAddress = new MemberAddress();
    private final TreeBudget budget;
    private final LogBudget logBudget;
    private final DigestWatch digests;
    private final ReplicatedTree machine;
    private final SessionAdmin sessions;
    private final EnsembleAdmin ensemble;
    private final ServerMonitor monitor;
    private final Reports reports;
    private final FourLetterWords words;
    private final AtomicInteger openPorts = new AtomicInteger();
    private final List<ServerLane> lanes = new CopyOnWriteArrayList<>();

    /** {@code authWorkers} runs the ACL providers' authentication, which may block. */
    public Server(ServerSettings settings, Clock clock, RandomGenerator random, Executor authWorkers, Halt halt) {
        this.context = new Context(settings, clock, random, halt);
        this.authWorkers = authWorkers;
        this.auditTrail = new AuditTrail(context.clientLines());
        this.feed = new Feed(clock.nanos());
        this.schemes = new Schemes(clock);
        this.owned = new OwnedSessions(context);
        this.reaping = new Reaping(clock);
        var ended = new EndedSessions();
        this.sessions = new SessionAdmin(context, feed, lanes, ended);
        this.budget = new TreeBudget(context);
        this.logBudget = new LogBudget(context);
        this.digests = new DigestWatch(context);
        this.machine = new ReplicatedTree(
                context,
                feed,
                schemes,
                owned,
                ended,
                reaping,
                memberAddress,
                budget,
                logBudget,
                digests.marks(),
                this::tick);
        this.ensemble = new EnsembleAdmin(
                context,
                schemes,
                reaping,
                budget,
                logBudget,
                digests,
                () -> machine.snapshot().tree());
        this.monitor = new ServerMonitor(
                context, feed, lanes, () -> openPorts.get() > 0, machine.meter(), new Guards(ensemble, limitCounts()));
        this.reports = new Reports(context, feed, owned, machine.meter(), monitor);
        this.words = new FourLetterWords(context, monitor, reports);
    }

    /** What {@link Storage} recovers and {@link Replication} drives. */
    public StateMachine stateMachine() {
        return machine;
    }

    public Sessions sessions() {
        return sessions;
    }

    public Ensemble ensemble() {
        return ensemble;
    }

    public ServerMonitor monitor() {
        return monitor;
    }

    public ZooKeeperReports reports() {
        return reports;
    }

    public Viewers viewers() {
        return new TreeViewers(context, machine::snapshot, schemes, authWorkers);
    }

    public Limiter limiter() {
        return context.limiter();
    }

    public AuditTrail auditTrail() {
        return auditTrail;
    }

    public Schemes schemes() {
        return schemes;
    }

    public Reaping reaping() {
        return reaping;
    }

    public TreeBudget budget() {
        return budget;
    }

    public LogBudget logBudget() {
        return logBudget;
    }

    public DigestWatch digests() {
        return digests;
    }

    public void configure(ServerSettings settings) {
        context.configure(settings);
    }

    /** Sends requests through {@code replica} from now on, beginning with all that are unanswered. */
    public void connect(Replica replica) {
        monitor.expectTicks();
        context.connect(replica);
        // The replica may have found its role before anything could be sent through it.
        feed.repeatRole(context.clock().nanos());
    }

    /** Holds writes, and serves reads while leases last. Call it once the replica has stopped. */
    public void disconnect() {
        context.connect(null);
        machine.roleChanged(Role.LOOKING);
    }

    /** Drops the tree and the clients, so that storage can recover the server anew. No replica may be connected. */
    public void forget() {
        machine.restore(new TreeSnapshot(Tree.INITIAL, null));
        digests.treeDropped();
    }

    private void tick() {
        schemes.tick();
        ensemble.tick();
        monitor.tick();
    }

    @Override
    public void portOpened() {
        openPorts.incrementAndGet();
    }

    @Override
    public void portClosed() {
        openPorts.decrementAndGet();
    }

    @Override
    public LimitCounts limitCounts() {
        return context.limiter().counts();
    }

    @Override
    public Lane openLane(Executor loop) {
        var lane = new ServerLane(context, auditTrail, feed, schemes, owned, authWorkers, loop, lanes::remove);
        lanes.add(lane);
        return lane;
    }

    @Override
    public Optional<Word> word(String name) {
        return words.find(name);
    }

    @Override
    public void followMemberAddress(Consumer<Optional<InetSocketAddress>> listener) {
        memberAddress.follow(listener);
    }
}
