package io.paddock.benchmark;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that was measured of one row with one number of servers. */
final class Standing {
    final int servers;
    final Row row;

    private final Map<Integer, Map<Contender, List<Double>>> runs = new TreeMap<>();

    Standing(int servers, Row row) {
        this.servers = servers;
        this.row = row;
    }

    void add(int run, Contender contender, double value) {
        runs.computeIfAbsent(run, key -> new EnumMap<>(Contender.class))
                .computeIfAbsent(contender, key -> new ArrayList<>())
                .add(value);
    }

    String target() {
        return row.target(servers);
    }

    /** The contender's figure in each run that has one. */
    List<Double> figures(Contender contender) {
        return runs.values().stream()
                .flatMap(run -> Stream.ofNullable(run.get(contender)))
                .map(this::typical)
                .toList();
    }

    /** The best figure of any ZooKeeper in each run that has one. */
    List<Double> best() {
        return runs.values().stream().flatMap(run -> best(run).stream()).toList();
    }

    /** How many times better Paddock was than the best ZooKeeper, in each run that measured both. */
    List<Double> ratios() {
        var ratios = new ArrayList<Double>();
        for (Map<Contender, List<Double>> run : runs.values()) {
            List<Double> ours = run.get(Contender.PADDOCK);
            if (ours != null && row.unit() != Unit.PERCENT) {
                best(run).ifPresent(theirs -> ratios.add(row.unit().advantage(typical(ours), theirs)));
            }
        }
        return ratios;
    }

    /** The median, except of shares, where it would hide the one trial that dropped a connection. */
    double typical(List<Double> values) {
        return row.unit() == Unit.PERCENT
                ? values.stream().collect(Collectors.averagingDouble(value -> value))
                : Scoreboard.median(values);
    }

    private Optional<Double> best(Map<Contender, List<Double>> run) {
        return run.entrySet().stream()
                .filter(entry -> entry.getKey() != Contender.PADDOCK)
                .map(entry -> typical(entry.getValue()))
                .reduce((one, other) -> row.unit().advantage(other, one) > 1 ? other : one);
    }
}
