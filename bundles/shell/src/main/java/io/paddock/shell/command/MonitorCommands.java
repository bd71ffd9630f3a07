package io.paddock.shell.command;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.Zxid;
import io.paddock.api.monitor.Durations;
import io.paddock.internal.admin.Shown;
import io.paddock.internal.monitor.Busiest;
import io.paddock.internal.monitor.Health;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.monitor.ServerStatus;
import io.paddock.internal.monitor.Traffic;
import io.paddock.internal.monitor.ZooKeeperReports;
import io.paddock.json.Fields;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Shows what the words, the metrics and the health checks show. */
@Command(name = "monitor")
final class MonitorCommands extends CommandGroup {
    @Command(
            name = "status",
            description = "Shows this server's health, traffic and latency.",
            footer = "  monitor:status")
    void status() throws IOException {
        Monitor monitor = service(Monitor.class);
        ServerStatus status = monitor.status();
        Traffic traffic = monitor.traffic();
        out().report(new Fields()
                .with("mode", status.mode())
                .with("uptimeSeconds", status.uptime().toSeconds())
                .with("zxid", Zxid.toString(status.zxid()))
                .with("nodes", status.nodeCount())
                .with("dataBytes", status.dataBytes())
                .with("connections", traffic.connections())
                .with("watches", traffic.watches())
                .with("outstanding", traffic.outstanding())
                .with(
                        "health",
                        List.of(
                                check("live", monitor.live()),
                                check("ready", monitor.ready()),
                                check("safe-to-stop", monitor.safeToStop())))
                .with("latency", List.of(times("reads", traffic.reads()), times("writes", traffic.writes()))));
    }

    private static Fields check(String name, Health health) {
        return new Fields().with("check", name).with("ok", health.ok()).with("reason", health.reason());
    }

    private static Fields times(String kind, Durations times) {
        return new Fields()
                .with("requests", kind)
                .with("count", times.count())
                .with("medianMicros", Math.round(times.quantile(0.5) / 1e3))
                .with("p99Micros", Math.round(times.quantile(0.99) / 1e3))
                .with("maxMicros", NANOSECONDS.toMicros(times.max()));
    }

    @Command(
            name = "top",
            description = "Shows the busiest paths and clients of the last ten seconds.",
            footer = "  monitor:top -n 5")
    void top(
            @Option(names = "-n", paramLabel = "N", defaultValue = "10", description = "How many; the default is 10.")
                    int count)
            throws IOException {
        Busiest busiest = service(Monitor.class).busiest(Math.max(0, count), path -> true);
        out().report(new Fields()
                .with(
                        "paths",
                        busiest.paths().stream()
                                .map(each -> rates(each.readsPerSecond(), each.writesPerSecond())
                                        .with("path", each.path()))
                                .toList())
                .with(
                        "clients",
                        busiest.clients().stream()
                                .map(each -> rates(each.readsPerSecond(), each.writesPerSecond())
                                        .with("session", Shown.hex(each.sessionId()))
                                        .with("address", Shown.address(each.address())))
                                .toList()));
    }

    private static Fields rates(double reads, double writes) {
        return new Fields().with("readsPerSecond", reads).with("writesPerSecond", writes);
    }

    @Command(
            name = "metrics",
            description = "Lists every metric, as mntr names them.",
            footer = "  monitor:metrics | grep fsync")
    void metrics() throws IOException {
        out().list(service(ZooKeeperReports.class).monitor().entrySet().stream()
                .map(each -> new Fields().with("name", each.getKey()).with("value", each.getValue())));
    }
}
