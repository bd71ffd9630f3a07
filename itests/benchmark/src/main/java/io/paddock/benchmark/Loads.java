package io.paddock.benchmark;

import static io.paddock.benchmark.Run.CONNECTIONS;

import io.paddock.benchmark.wire.Driver;
import io.paddock.benchmark.wire.Folder;
import io.paddock.benchmark.wire.Session;
import io.paddock.benchmark.wire.Value;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** What each load does on a serving cluster. */
final class Loads {
    private static final int BLOCKING_CLIENTS = 64;

    private Loads() {}

    static void run(Workload workload, Site site, Duration settling, Duration duration, Figures figures)
            throws IOException {
        try (var driver = new Driver(site.keys)) {
            run(workload, new Run(site, driver, settling, duration, figures));
            driver.endSessions();
        }
    }

    private static void run(Workload workload, Run run) throws IOException {
        switch (workload) {
            case SET, TLS_SET -> run.pipelined(Row.SET, Value.SMALL, folder -> folder.readsAndWrites(100));
            case CREATE -> run.pipelined(Row.CREATE, Value.SMALL, Folder::createsAndDeletes);
            case MULTI -> run.pipelined(Row.MULTI, Value.SMALL, Folder::multis);
            case GET -> run.pipelined(Row.GET, Value.SMALL, folder -> folder.readsAndWrites(0));
            case CHILDREN -> run.pipelined(Row.CHILDREN, Value.SMALL, Folder::listings);
            case MIXED, TLS_MIXED -> run.pipelined(Row.MIXED, Value.SMALL, folder -> folder.readsAndWrites(10));
            case LARGE -> run.pipelined(Row.LARGE, Value.LARGE, folder -> folder.readsAndWrites(100));
            case BLOCKING -> blocking(run);
            case LATENCY -> latency(run);
            case PACED -> paced(run);
            case WATCHERS ->
                run.reportMedian(
                        Row.WATCHERS,
                        new Watchers(
                                run.driver(), run.site().addresses(), run.site().newName())::millisToNotifyAll);
            case GUARDED -> NodeLoads.guarded(run);
            case DEEP -> NodeLoads.deep(run);
            case SEQUENTIAL -> NodeLoads.sequential(run);
            case READ_BACK ->
                run.pipelined(
                        Row.rate("Each write read back at once, pipelined"), Value.SMALL, Folder::writesAndReadsBack);
            case EMPTY -> NodeLoads.emptyValues(run);
            case VALUES -> NodeLoads.heavyValues(run);
            case KEYS -> NodeLoads.randomKeys(run, 100_000, 1_000_000);
            case LMDB -> NodeLoads.randomKeys(run, 1_000_000);
            case KEYS_10M -> NodeLoads.randomKeys(run, 1_000_000, 10_000_000);
            case FAMILY -> NodeLoads.families(run);
            case CHURN -> SessionLoads.churn(run);
            case CONNECTIONS -> SessionLoads.connections(run);
            case EXPIRY -> SessionLoads.expiry(run);
            case WATCHES -> WatchLoads.oneShot(run);
            case RECURSIVE -> WatchLoads.recursive(run);
            case CLIENTS -> JavaClients.measure(run);
            case SHELL -> new Shells(run).measure();
            case LOCK -> new HandOvers(run, HandOvers.Recipe.LOCK).measure();
            case ELECTION -> new HandOvers(run, HandOvers.Recipe.ELECTION).measure();
            case SLOW_DISK, SLOW_LINKS, OBSERVERS, FIVE -> survey(run, workload.setUp);
            default -> throw new IllegalArgumentException(workload + " is a drill");
        }
    }

    /** Four of the main loads, for a cluster that is itself the point. */
    private static void survey(Run run, SetUp setUp) throws IOException {
        run(Workload.SET, run);
        run(Workload.MIXED, run);
        blocking(run);
        if (latency(run) < SlowDisk.SYNC.toMillis() && setUp.hasSlowDisk()) {
            throw new IllegalStateException("A write took less than an fsync, so the server has escaped the slow disk");
        }
    }

    private static void blocking(Run run) throws IOException {
        run.saturate(
                Row.BLOCKING,
                run.openWithFolders(BLOCKING_CLIENTS, Value.SMALL, (i, folder) -> folder.readsAndWrites(50)),
                1);
    }

    private static double latency(Run run) throws IOException {
        List<Session> writer = run.openWithFolders(1, Value.SMALL, (i, folder) -> folder.readsAndWrites(100));
        return run.reportMedian(
                Row.LATENCY, () -> Stopwatch.millis(() -> run.driver().exchange(writer, 1, 1)));
    }

    private static void paced(Run run) throws IOException {
        var pacer = new Pacer(CONNECTIONS, run.settling(), run.duration());
        pacer.run(
                run.driver(),
                run.openWithFolders(
                        CONNECTIONS, Value.SMALL, (i, folder) -> pacer.timed(i, folder.readsAndWrites(30))));
        run.figures().add(Row.PACED_P99, pacer.millisAtQuantile(0.99));
        run.figures().add(Row.PACED_P999, pacer.millisAtQuantile(0.999));
    }
}
