package io.paddock.benchmark;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.benchmark.wire.DataSet;
import io.paddock.harness.Cluster;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The command line of the storage benchmark. Tables go to standard output, progress to standard error. */
@Command(name = "storage", description = "Measures both snapshot stores beside ZooKeeper, on large trees.")
final class StorageBenchmark implements Callable<Integer> {
    private static final int FEWEST = 100;

    @Option(
            names = "--nodes",
            split = ",",
            paramLabel = "COUNT",
            description = "Trees with 1,000 nodes to a parent; 0 for none. Default: 1000000,10000000.")
    List<Integer> trees = List.of(1_000_000, 10_000_000);

    @Option(
            names = "--children",
            split = ",",
            paramLabel = "COUNT",
            description = "Trees with one parent; 0 for none. Default: 1000000.")
    List<Integer> families = List.of(1_000_000);

    @Option(
            names = {"-c", "--contenders"},
            split = ",",
            paramLabel = "NAME",
            description = "Any of ${COMPLETION-CANDIDATES}. Default: all.")
    List<Store> stores = List.of(Store.values());

    @Override
    public Integer call() {
        List<DataSet> sets = Stream.concat(
                        trees.stream().map(count -> new DataSet("/data", count, false)),
                        families.stream().map(count -> new DataSet("/data", count, true)))
                .filter(set -> set.nodes() != 0)
                .toList();
        if (sets.stream().anyMatch(set -> set.nodes() < FEWEST)) {
            System.err.println("--nodes and --children must be 0, or at least " + FEWEST + ".");
            return CommandLine.ExitCode.USAGE;
        }
        System.out.println(Report.machine());
        boolean passed = true;
        for (DataSet set : sets) {
            Map<StorageRow, Map<Store, Double>> figures = new EnumMap<>(StorageRow.class);
            for (Store store : stores) {
                passed &= measure(store, set, figures);
            }
            System.out.print(markdown(set, figures));
        }
        return Report.exitCode(passed);
    }

    private static boolean measure(Store store, DataSet set, Map<StorageRow, Map<Store, Double>> figures) {
        long began = System.nanoTime();
        BiConsumer<StorageRow, Double> report = (row, value) -> {
            figures.computeIfAbsent(row, key -> new EnumMap<>(Store.class)).put(store, value);
            System.err.printf(
                    "%s, %s, after %d s: %s: %s%n",
                    store.title,
                    set,
                    NANOSECONDS.toSeconds(System.nanoTime() - began),
                    row.title,
                    row.unit.format(value));
        };
        try (Cluster cluster = store.plan(set.nodes()).create()) {
            return Report.attempt(store.title + ", " + set, cluster, new StorageHeat(store, set, cluster, report)::run);
        }
    }

    private static String markdown(DataSet set, Map<StorageRow, Map<Store, Double>> figures) {
        var header = new ArrayList<>(List.of(set.toString()));
        Stream.of(Store.values()).forEach(store -> header.add(store.title));
        header.addAll(List.of("Ratio, file", "Ratio, lmdb"));
        var text = new StringBuilder(Report.header(header));
        figures.forEach((row, values) -> {
            var cells = new ArrayList<>(List.of(row.title));
            for (Store store : Store.values()) {
                Double value = values.get(store);
                cells.add(value == null ? "" : row.unit.format(value));
            }
            Double theirs = values.get(Store.ZOOKEEPER);
            for (Store store : List.of(Store.FILE, Store.LMDB)) {
                Double ours = values.get(store);
                cells.add(ours == null || theirs == null ? "" : Report.ratio(row.unit.advantage(ours, theirs)));
            }
            text.append(Report.line(cells));
        });
        return text.toString();
    }
}
