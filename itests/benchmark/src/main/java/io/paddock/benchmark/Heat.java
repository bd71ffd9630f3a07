package io.paddock.benchmark;

import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import java.io.Closeable;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One contender's cluster, and the loads on it. Its methods say whether all went well. */
final class Heat implements Closeable {
    /** What warms servers whose chosen loads cannot. */
    private static final List<Workload> BASICS =
            List.of(Workload.CREATE, Workload.MULTI, Workload.GET, Workload.MIXED, Workload.BLOCKING);

    private static final Duration SETTLING = Duration.ofMillis(500);

    private final Contender contender;
    private final SetUp setUp;
    private final Cluster cluster;
    private final Figures figures;
    private final String name;
    private @Nullable Site site;

    Heat(Contender contender, SetUp setUp, int servers, Figures figures) {
        this.contender = contender;
        this.setUp = setUp;
        this.figures = figures;
        cluster = setUp.plan(contender, servers).create();
        name = contender.title + " x" + servers;
    }

    boolean start(List<Workload> chosen, Duration warmUp) {
        return Report.attempt(name, cluster, () -> {
            Site started = setUp.start(contender, cluster);
            System.err.println(name + ": pids "
                    + cluster.servers().stream().map(Server::pid).toList());
            warmUp(started, chosen, warmUp);
            site = started;
        });
    }

    /** Runs the steady loads in turn, each for a like part of the time, and takes no notice of their figures. */
    private static void warmUp(Site site, List<Workload> chosen, Duration total) throws IOException {
        var warming = new ArrayList<>(chosen);
        if (warming.removeIf(workload -> workload.kind != Workload.Kind.STEADY) && !warming.contains(Workload.CREATE)) {
            warming.addAll(0, BASICS);
        }
        // A second round lets the loads that came first meet compiled code too.
        warming.addAll(List.copyOf(warming));
        int rows = warming.stream().mapToInt(Workload::measurements).sum();
        Duration each = total.dividedBy(rows);
        for (Workload workload : total.isZero() ? List.<Workload>of() : warming) {
            Loads.run(workload, site, Duration.ZERO, each, (row, value) -> {});
        }
    }

    boolean measure(Workload workload, Duration duration) {
        Site serving = site;
        if (serving == null || !cluster.servers().stream().allMatch(Server::isAlive)) {
            return false;
        }
        var threads = ManagementFactory.getThreadMXBean();
        long cpuNanos = threads.getCurrentThreadCpuTime();
        long start = System.nanoTime();
        return Report.attempt(name + ", " + workload, cluster, () -> {
            Loads.run(
                    workload,
                    serving,
                    Collections.min(List.of(SETTLING, duration)),
                    duration,
                    (row, value) -> figures.add(setUp.label(row), value));
            long nanos = System.nanoTime() - start;
            System.err.printf(
                    "%s: %s took %.1f s, and the driver's thread %d%% of a core%n",
                    name, workload, nanos / 1e9, 100 * (threads.getCurrentThreadCpuTime() - cpuNanos) / nanos);
        });
    }

    /** The processor time that its servers have taken so far. */
    Duration work() {
        return cluster.servers().stream()
                .filter(Server::isAlive)
                .flatMap(server ->
                        ProcessHandle.of(server.pid())
                                .flatMap(process -> process.info().totalCpuDuration())
                                .stream())
                .reduce(Duration.ZERO, Duration::plus);
    }

    @Override
    public void close() {
        try (cluster) {
            // A profiler may write its output only at a clean exit.
            if (contender == Contender.PADDOCK && System.getenv("JVMFLAGS") != null) {
                cluster.servers().stream().filter(Server::isAlive).forEach(Server::terminate);
            }
        }
    }
}
