package io.paddock.benchmark;

import io.paddock.harness.Repository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

/** A command that measures workloads on Paddock and on ZooKeeper. Its subclass gives the defaults. */
abstract class Comparison implements Callable<Integer> {
    private static final int USUAL_TRIALS = 3;

    @Option(
            names = {"-w", "--workloads"},
            split = ",",
            paramLabel = "NAME",
            description = {"Any of ${COMPLETION-CANDIDATES}.", "Default: ${DEFAULT-VALUE}."})
    List<Workload> workloads = List.of();

    @Option(
            names = {"-c", "--contenders"},
            split = ",",
            paramLabel = "NAME",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: ${DEFAULT-VALUE}.")
    List<Contender> contenders = List.of();

    @Option(
            names = {"-n", "--servers"},
            split = ",",
            paramLabel = "COUNT",
            description = "Cluster sizes, for workloads with none of their own. Default: ${DEFAULT-VALUE}.")
    List<Integer> sizes = List.of();

    @Option(
            names = {"-s", "--seconds"},
            description = "How long each load is measured. Default: ${DEFAULT-VALUE}.")
    double seconds;

    @Option(
            names = "--warm-up",
            paramLabel = "<seconds>",
            description = "Unmeasured load on each new cluster, per server. Default: ${DEFAULT-VALUE}.")
    double warmUpSeconds;

    @Option(
            names = "--trials",
            description = "Starts, kills and hangs in each drill, over all runs. Default: ${DEFAULT-VALUE}.")
    int trials = USUAL_TRIALS;

    @Option(
            names = {"-r", "--repeats"},
            description = "Whole runs, on new servers; figures are medians. Default: ${DEFAULT-VALUE}.")
    int repeats = 1;

    @Option(names = "--chart", paramLabel = "FILE", description = "Where the chart goes. Default: ${DEFAULT-VALUE}.")
    Path chart = Repository.ROOT.resolve("itests/target/performance.svg");

    @Override
    public Integer call() throws IOException {
        if (seconds <= 0 || warmUpSeconds < 0 || trials < 1 || repeats < 1 || Collections.min(sizes) < 1) {
            System.err.println(
                    "--seconds, --trials, --repeats and --servers must be positive, and --warm-up not negative.");
            return ExitCode.USAGE;
        }
        int trialsPerRun = (trials + repeats - 1) / repeats;
        var scoreboard = new Scoreboard();
        boolean passed = true;
        for (int run = 0; run < repeats; run++) {
            var race = new Race(contenders, scoreboard, run);
            passed &= race.runLoads(workloads, sizes, duration(warmUpSeconds), duration(seconds));
            passed &= race.runDrills(workloads, sizes, trialsPerRun);
        }
        System.out.printf(
                "%s Seconds per load: %s; warm-up per server: %s; runs: %d; trials per drill and run: %d.%n%s",
                Report.machine(), seconds, warmUpSeconds, repeats, trialsPerRun, scoreboard.markdown());
        Files.createDirectories(chart.toAbsolutePath().resolve("..").normalize());
        Files.writeString(chart, Chart.svg(scoreboard.standings()));
        System.err.println("The chart is " + chart);
        return Report.exitCode(passed);
    }

    private static Duration duration(double seconds) {
        return Duration.ofNanos((long) (seconds * 1e9));
    }
}
