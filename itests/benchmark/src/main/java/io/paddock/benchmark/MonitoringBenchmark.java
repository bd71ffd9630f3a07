package io.paddock.benchmark;

import io.paddock.harness.Cluster;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of the monitoring benchmark. Tables go to standard output, progress to standard error. */
@Command(
        name = "monitoring",
        description =
                "Measures what being watched costs a server, and times each word, command and page on a large one.")
final class MonitoringBenchmark implements Callable<Integer> {
    @Option(
            names = "--poll",
            split = ",",
            paramLabel = "PATH",
            description = "What is fetched from the admin port once a second. Default: ${DEFAULT-VALUE}.")
    List<String> polled =
            List.of("/metrics", "/health/live", "/health/ready", "/console/api/header", "/console/api/overview");

    @Option(
            names = "--page",
            split = ",",
            paramLabel = "PATH",
            description = "Pages to time, besides the words, the commands and those polled. " + Crowd.WIDE
                    + " is the wide parent. Default: the console's.")
    List<String> pages = List.of(
            "/console/",
            "/console/api/node?path=" + Crowd.WIDE,
            "/console/api/sessions",
            "/console/api/locks",
            "/console/api/bundles");

    @Option(
            names = "--pairs",
            description =
                    "Seconds with polling, and as many without, for each load; 0 for none. Default: ${DEFAULT-VALUE}.")
    int pairs = 15;

    @Option(
            names = "--nodes",
            description = "Children of the wide parent; 0 for no timings. Default: ${DEFAULT-VALUE}.")
    int nodes = 1_000_000;

    @Option(
            names = "--sessions",
            description = "Sessions, each with an ephemeral node and a watch. Default: ${DEFAULT-VALUE}.")
    int sessions = 10_000;

    @Override
    public Integer call() throws IOException {
        if (pairs < 0 || nodes < 0 || sessions < 1) {
            System.err.println("--sessions must be positive, and --pairs and --nodes not negative.");
            return CommandLine.ExitCode.USAGE;
        }
        Cluster.Plan plan =
                Contender.PADDOCK.plan().set("features", "console").set("admin.rateLimiterIntervalInMS", "0");
        if (pairs > 0) {
            try (Cluster cluster = plan.start()) {
                new PollingCost(cluster.server(1), polled).report(pairs);
            }
        }
        if (nodes > 0) {
            try (Cluster cluster = plan.start();
                    var crowd = new Crowd(cluster.server(1), nodes, sessions)) {
                System.out.printf("%nWith %,d nodes and %,d sessions:%n%n", nodes, sessions);
                new QuestionTimes(cluster.server(1), crowd)
                        .report(Stream.concat(polled.stream(), pages.stream()).toList());
            }
        }
        return CommandLine.ExitCode.OK;
    }
}
