package io.paddock.benchmark;

import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line. By itself it measures the rows that have targets of their own. */
@Command(
        name = "itests/benchmark/run",
        description = "Measures Paddock beside ZooKeeper. JVMFLAGS goes to Paddock's servers.",
        subcommands = {WideBenchmark.class, StorageBenchmark.class, MonitoringBenchmark.class},
        scope = ScopeType.INHERIT,
        sortOptions = false,
        usageHelpWidth = 110)
public final class Benchmark extends Comparison {
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this.")
    boolean help;

    Benchmark() {
        workloads = Workload.in(Workload.Suite.MAIN);
        contenders = List.of(Contender.values());
        sizes = List.of(1, 3);
        seconds = 2;
        warmUpSeconds = 6;
    }

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Benchmark())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(arguments));
    }
}
