package io.paddock.console;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.viewer.Viewer;
import io.paddock.internal.admin.Ensemble;
import io.paddock.internal.admin.Safeguards;
import io.paddock.internal.admin.Shown;
import io.paddock.internal.monitor.Busiest;
import io.paddock.internal.monitor.Health;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.monitor.ServerStatus;
import io.paddock.internal.monitor.Traffic;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The ensemble, and this server's load. */
record OverviewView(
        Figures figures,
        Health safeToStop,
        List<Member> members,
        List<Election> elections,
        List<TrafficHistory.Point> points,
        List<Busy> paths,
        List<Busy> clients) {
    private static final int BUSIEST = 8;

    record Figures(
            int nodes,
            long treeBytes,
            long treeLimitBytes,
            int connections,
            long watches,
            String zxid,
            long epoch,
            long uptimeMillis) {}

    /** {@code role} is {@code away} for a member that cannot be reached. */
    record Member(
            long id,
            boolean self,
            String role,
            boolean voter,
            String address,
            String zxid,
            long lag,
            long lagMillis,
            String problem) {}

    record Election(long epoch, long leader, String reason, long tookMillis, long agoMillis) {}

    record Busy(String name, String session, double reads, double writes) {}

    static OverviewView of(Monitor monitor, Ensemble ensemble, TrafficHistory history, Viewer viewer) {
        ServerStatus server = monitor.status();
        Traffic traffic = monitor.traffic();
        Safeguards safeguards = ensemble.safeguards();
        Optional<EnsembleStatus> status = ensemble.status();
        Busiest busiest = monitor.busiest(BUSIEST, viewer::mayKnowOf);
        long now = System.nanoTime();
        return new OverviewView(
                new Figures(
                        server.nodeCount(),
                        safeguards.treeBytes(),
                        safeguards.treeLimitBytes(),
                        traffic.connections(),
                        traffic.watches(),
                        Shown.hex(server.zxid()),
                        status.map(EnsembleStatus::epoch).orElse(0L),
                        server.uptime().toMillis()),
                monitor.safeToStop(),
                status.map(known -> members(known, monitor.lag())).orElse(List.of()),
                status.map(known -> elections(known, now)).orElse(List.of()),
                history.add(traffic, now),
                busiest.paths().stream()
                        .map(path -> new Busy(path.path(), "", path.readsPerSecond(), path.writesPerSecond()))
                        .toList(),
                busiest.clients().stream()
                        .map(client -> new Busy(
                                Shown.address(client.address()),
                                Shown.hex(client.sessionId()),
                                client.readsPerSecond(),
                                client.writesPerSecond()))
                        .toList());
    }

    private static List<Member> members(EnsembleStatus status, Map<Long, Duration> lag) {
        return status.members().stream()
                .map(member -> new Member(
                        member.id(),
                        member.id() == status.serverId(),
                        member.id() == status.serverId() || member.linked() ? Texts.word(member.role()) : "away",
                        member.voter(),
                        member.address(),
                        Shown.hex(member.committedZxid()),
                        member.lag(),
                        lag.getOrDefault(member.id(), Duration.ZERO).toMillis(),
                        member.problem()))
                .toList();
    }

    private static List<Election> elections(EnsembleStatus status, long now) {
        return status.elections().stream()
                .map(election -> new Election(
                        election.epoch(),
                        election.leaderId(),
                        election.reason(),
                        election.duration().toMillis(),
                        NANOSECONDS.toMillis(now - election.endedNanos())))
                .sorted(Comparator.comparingLong(Election::agoMillis))
                .toList();
    }
}
