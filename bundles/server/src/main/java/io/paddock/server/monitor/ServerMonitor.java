package io.paddock.server.monitor;

import io.paddock.api.monitor.Metric;
import io.paddock.api.monitor.MetricSource;
import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.Replica;
import io.paddock.internal.admin.Sessions;
import io.paddock.internal.monitor.Busiest;
import io.paddock.internal.monitor.ConnectionStatus;
import io.paddock.internal.monitor.Health;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.monitor.ServerStatus;
import io.paddock.internal.monitor.Traffic;
import io.paddock.protocol.NodePath;
import io.paddock.server.context.Context;
import io.paddock.server.feed.Feed;
import io.paddock.server.feed.Situation;
import io.paddock.server.lane.Census;
import io.paddock.server.lane.Lanes;
import io.paddock.server.lane.ServerLane;
import io.paddock.server.state.ReplicaMeter;
import io.paddock.server.status.Cooldown;
import io.paddock.tree.Session;
import io.paddock.tree.Tree;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one place where a server's facts are put together. */
public final class ServerMonitor implements Monitor {
    private static final Logger LOG = LoggerFactory.getLogger(ServerMonitor.class);

    private final Context context;
    private final Feed feed;
    private final Lanes lanes;
    private final ReplicaMeter replica;
    private final MetricSource own;
    private final Checks checks;
    private final LagWatch lagWatch;
    private final Cooldown brokenSources = new Cooldown();
    private volatile Host host = Host.NONE;

    /** {@code own} gives the readings of the server's other parts. */
    public ServerMonitor(
            Context context,
            Feed feed,
            List<ServerLane> lanes,
            BooleanSupplier listening,
            ReplicaMeter replica,
            MetricSource own) {
        this.context = context;
        this.feed = feed;
        this.lanes = new Lanes(lanes);
        this.replica = replica;
        this.own = own;
        this.checks = new Checks(context, feed, lanes, listening);
        this.lagWatch = new LagWatch(context.clock().nanos());
    }

    public void attach(Host surrounding) {
        host = surrounding;
    }

    Host host() {
        return host;
    }

    Optional<EnsembleStatus> ensemble() {
        return context.replica().map(Replica::status);
    }

    /** A replica is about to start ticking. */
    public void expectTicks() {
        checks.ticked(context.clock().nanos());
    }

    /** Runs on the replica's thread. */
    public void tick() {
        long now = context.clock().nanos();
        checks.ticked(now);
        Optional<EnsembleStatus> ensemble = ensemble();
        if (ensemble.isPresent() && ensemble.get().members().size() > 1) {
            lagWatch.tick(ensemble.get(), now);
        }
    }

    @Override
    public ServerStatus status() {
        Situation situation = feed.situation();
        Tree tree = feed.tree();
        long now = context.clock().nanos();
        return new ServerStatus(
                Version.TEXT,
                context.serverId(),
                situation.role(),
                situation.offer(context.settings(), tree, now) == Situation.Offer.READ_ONLY,
                replica.uptime(),
                Duration.ofNanos(now - situation.sinceNanos()),
                tree.zxid(),
                tree.nodeCount(),
                tree.dataBytes(),
                replica.proposalSizes());
    }

    @Override
    public Traffic traffic() {
        return lanes.counts().traffic();
    }

    @Override
    public List<ConnectionStatus> connections() {
        return lanes.gather(Census::connections);
    }

    @Override
    public Map<Long, List<Sessions.Watch>> watches() {
        Map<Long, List<Sessions.Watch>> bySession = new TreeMap<>(Long::compareUnsigned);
        for (Census.Watching watching : lanes.gather(Census::watches)) {
            List<Sessions.Watch> watches = watching.watches().get();
            if (!watches.isEmpty()) {
                bySession.put(watching.sessionId(), watches);
            }
        }
        return bySession;
    }

    @Override
    public Map<Long, List<String>> ephemerals() {
        Map<Long, List<String>> bySession = new LinkedHashMap<>();
        for (Session session : feed.tree().sessions()) {
            for (NodePath path : session.ephemerals()) {
                bySession.computeIfAbsent(session.id(), id -> new ArrayList<>()).add(path.toString());
            }
        }
        return bySession;
    }

    @Override
    public Busiest busiest(int limit, Predicate<String> shown) {
        return Ranking.of(lanes.gather(Census::samples), limit, shown);
    }

    @Override
    public Map<Long, Duration> lag() {
        return lagWatch.lag();
    }

    @Override
    public List<Metric> metrics() {
        ServerStatus status = status();
        var readings = new Readings();
        readings.addClients(lanes.counts());
        readings.addState(status, feed.tree());
        readings.addProcess();
        readings.addHealth(ready(), safeToStop());
        ensemble().ifPresent(ensemble -> readings.addEnsemble(status, ensemble, lag()));
        List<Metric> all = readings.all();
        all.addAll(replica.metrics());
        all.addAll(own.metrics());
        host.services(MetricSource.class).forEach(source -> all.addAll(readingsOf(source)));
        return all;
    }

    private List<Metric> readingsOf(MetricSource source) {
        try {
            return List.copyOf(source.metrics());
        } catch (Throwable broken) {
            synchronized (brokenSources) {
                if (brokenSources.allows(context.clock().nanos())) {
                    LOG.warn(
                            "The metrics of {} are left out, as it failed",
                            source.getClass().getName(),
                            broken);
                }
            }
            return List.of();
        }
    }

    @Override
    public Health live() {
        return checks.live();
    }

    @Override
    public Health ready() {
        return checks.ready();
    }

    @Override
    public Health safeToStop() {
        return checks.safeToStop();
    }

    @Override
    public void resetTraffic() {
        lanes.tell(Census::resetTraffic);
        replica.resetProposalSizes();
    }

    @Override
    public void resetConnections() {
        lanes.tell(Census::resetConnections);
    }
}
