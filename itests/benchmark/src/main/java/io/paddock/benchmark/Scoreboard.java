package io.paddock.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleFunction;

/** Gathers figures, and prints one Markdown table for each number of servers. */
final class Scoreboard {
    private final Map<Integer, Map<Row, Standing>> tables = new TreeMap<>();
    private final Set<Contender> contenders = EnumSet.noneOf(Contender.class);
    private boolean repeated;

    /** Runs count from 0. */
    void add(int run, int servers, Contender contender, Row row, double value) {
        tables.computeIfAbsent(servers, key -> new LinkedHashMap<>())
                .computeIfAbsent(row, key -> new Standing(servers, row))
                .add(run, contender, value);
        contenders.add(contender);
        repeated |= run > 0;
    }

    List<Standing> standings() {
        return tables.values().stream()
                .flatMap(table -> table.values().stream())
                .toList();
    }

    String markdown() {
        var text = new StringBuilder();
        tables.forEach((servers, table) -> {
            var header = new ArrayList<>(List.of(Report.servers(servers)));
            contenders.forEach(contender -> header.add(contender.title));
            header.addAll(List.of("ZooKeeper's best", "Ratio", "Target"));
            text.append(Report.header(header));
            table.values().forEach(standing -> text.append(Report.line(cells(standing))));
        });
        return text.toString();
    }

    static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
    }

    private List<String> cells(Standing standing) {
        Unit unit = standing.row.unit();
        var cells = new ArrayList<>(List.of(standing.row.title()));
        for (Contender contender : contenders) {
            cells.add(cell(standing, standing.figures(contender), unit::format, contender == Contender.PADDOCK));
        }
        cells.add(cell(standing, standing.best(), unit::format, false));
        cells.add(cell(standing, standing.ratios(), Report::ratio, true));
        cells.add(standing.target());
        return cells;
    }

    private String cell(Standing standing, List<Double> runs, DoubleFunction<String> format, boolean withRange) {
        if (runs.isEmpty()) {
            return "";
        }
        String typical = format.apply(standing.typical(runs));
        return withRange && repeated
                ? "%s (%s to %s)"
                        .formatted(typical, format.apply(Collections.min(runs)), format.apply(Collections.max(runs)))
                : typical;
    }
}
