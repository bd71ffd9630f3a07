package io.paddock.server.monitor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import com.sun.management.UnixOperatingSystemMXBean;
import io.paddock.api.monitor.Durations;
import io.paddock.api.monitor.Metric;
import io.paddock.api.monitor.Metric.Counter;
import io.paddock.api.monitor.Metric.Gauge;
import io.paddock.api.monitor.Metric.Timing;
import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.EnsembleStatus.MemberStatus;
import io.paddock.api.replication.Role;
import io.paddock.internal.monitor.Health;
import io.paddock.internal.monitor.ServerStatus;
import io.paddock.internal.monitor.Sizes;
import io.paddock.internal.monitor.Traffic;
import io.paddock.server.lane.Census;
import io.paddock.server.status.Tally;
import io.paddock.tree.Session;
import io.paddock.tree.Tree;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Names the server's numbers: as ZooKeeper does wherever it has the same one. */
final class Readings {
    private final List<Metric> all = new ArrayList<>();

    List<Metric> all() {
        return all;
    }

    void addClients(Census.Counts counts) {
        Traffic traffic = counts.traffic();
        Durations latency = traffic.latency();
        gauge("avg_latency", "The mean time of a request, in ms.", latency.mean() / 1e6);
        gauge("min_latency", "The shortest time of a request, in ms.", NANOSECONDS.toMillis(latency.min()));
        gauge("max_latency", "The longest time of a request, in ms.", NANOSECONDS.toMillis(latency.max()));
        all.add(new Counter("packets_received", "Messages received from clients.", traffic.received()));
        all.add(new Counter("packets_sent", "Messages sent to clients.", traffic.sent()));
        gauge("num_alive_connections", "Open client connections.", traffic.connections());
        gauge("outstanding_requests", "Requests that wait for an answer.", traffic.outstanding());
        gauge(
                "pending_syncs",
                "Sync requests of this server's clients that wait for an answer.",
                counts.waitingSyncs());
        gauge("watch_count", "Watches set on this server.", traffic.watches());
        sizes("client_response_size", "message sent to a client", traffic.replies());
        all.add(new Timing("readlatency", "From reading a read to writing its reply.", traffic.reads()));
        all.add(new Timing("updatelatency", "From reading a write to writing its reply.", traffic.writes()));
        for (Tally tally : Tally.values()) {
            all.add(tally.reading(counts.tallies().getOrDefault(tally, 0L)));
        }
    }

    void addState(ServerStatus status, Tree tree) {
        long sessions = 0;
        long ephemerals = 0;
        for (Session session : tree.sessions()) {
            sessions++;
            ephemerals += session.ephemerals().size();
        }
        gauge("znode_count", "Nodes in the tree, with the root counted twice.", status.zooKeeperNodeCount());
        gauge("approximate_data_size", "The lengths of all paths and data, in bytes.", status.dataBytes());
        gauge("ephemerals_count", "Ephemeral nodes.", ephemerals);
        gauge("global_sessions", "Sessions of the whole ensemble.", sessions);
        gauge("local_sessions", "Local sessions. Every session that can write is global.", 0);
        gauge(
                "uptime",
                "The time since the server started, in ms.",
                status.uptime().toMillis());
    }

    void addProcess() {
        if (ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix) {
            gauge("open_file_descriptor_count", "Open files and sockets.", unix.getOpenFileDescriptorCount());
            gauge(
                    "max_file_descriptor_count",
                    "The limit on open files and sockets.",
                    unix.getMaxFileDescriptorCount());
        }
    }

    void addHealth(Health ready, Health safeToStop) {
        gauge("ready", "1 while the server is in sync with a leader and serving.", ready.ok() ? 1 : 0);
        gauge(
                "safe_to_stop",
                "1 while the ensemble would keep its quorum without this server.",
                safeToStop.ok() ? 1 : 0);
    }

    void addEnsemble(ServerStatus status, EnsembleStatus ensemble, Map<Long, Duration> lag) {
        if (status.role() == Role.STANDALONE) {
            return;
        }
        gauge(
                "quorum_size",
                "Voters in the ensemble.",
                ensemble.members().stream().filter(MemberStatus::voter).count());
        List<MemberStatus> linked = ensemble.members().stream()
                .filter(member -> member.id() != ensemble.serverId() && member.linked())
                .toList();
        if (status.role() == Role.OBSERVER) {
            gauge("observer_master_id", "The server that feeds this observer.", ensemble.leaderId());
        } else {
            gauge(
                    "synced_observers",
                    "Observers that this server feeds.",
                    status.role() == Role.LEADER ? count(linked, Role.OBSERVER, false) : 0);
        }
        if (status.role() != Role.LEADER) {
            return;
        }
        gauge("learners", "Followers and observers connected to this leader.", linked.size());
        gauge("followers", "The same as learners, under its older name.", linked.size());
        gauge("synced_followers", "Voters in sync with this leader.", count(linked, Role.FOLLOWER, true));
        gauge(
                "synced_non_voting_followers",
                "Followers in sync that have no vote.",
                count(linked, Role.FOLLOWER, false));
        gauge(
                "leader_uptime",
                "The time since this server began to lead, in ms.",
                status.inRole().toMillis());
        sizes("proposal_size", "batch of writes proposed", status.proposals());
        for (MemberStatus member : linked) {
            Map<String, String> labels = Map.of("member", Long.toString(member.id()));
            double seconds = lag.getOrDefault(member.id(), Duration.ZERO).toMillis() / 1e3;
            all.add(new Gauge(
                    "follower_lag_transactions", "Commits that a member lacks.", (double) member.lag(), labels));
            all.add(new Gauge(
                    "follower_lag_seconds", "The age of the oldest commit that a member lacks.", seconds, labels));
        }
    }

    private static long count(List<MemberStatus> members, Role role, boolean voter) {
        return members.stream()
                .filter(member -> member.role() == role && member.voter() == voter)
                .count();
    }

    private void sizes(String name, String what, Sizes sizes) {
        gauge("last_" + name, "The last " + what + ", in bytes.", sizes.last());
        gauge("min_" + name, "The smallest " + what + ", in bytes.", sizes.min());
        gauge("max_" + name, "The largest " + what + ", in bytes.", sizes.max());
    }

    private void gauge(String name, String help, Number value) {
        all.add(new Gauge(name, help, value.doubleValue()));
    }
}
