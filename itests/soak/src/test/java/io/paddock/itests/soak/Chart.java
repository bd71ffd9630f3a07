package io.paddock.itests.soak;

import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The servers' footprints over time, as rows of a table and as trends. */
final class Chart {
    private final Map<Server, List<Map<Measure, Long>>> samples = new LinkedHashMap<>();

    static String heading(Cluster cluster) {
        var heading = new StringBuilder("   min");
        for (Server server : cluster.servers()) {
            heading.append(" |").append(server.id());
            Stream.of(Measure.values()).forEach(measure -> heading.append("%5s".formatted(measure.heading)));
        }
        return heading.toString();
    }

    /** Measures every server, and returns the row. A star marks the leader. */
    String sample(Cluster cluster, Duration elapsed) throws Exception {
        var row = new StringBuilder("%3d:%02d".formatted(elapsed.toMinutes(), elapsed.toSecondsPart()));
        for (Server server : cluster.servers()) {
            Map<Measure, Long> footprint = Footprint.of(server);
            samples.computeIfAbsent(server, first -> new ArrayList<>()).add(footprint);
            row.append(server.hasMode("leader") ? " |*" : " | ");
            for (Measure measure : Measure.values()) {
                double value = valueOf(measure, footprint);
                row.append(measure == Measure.HEAP ? "%5.1f".formatted(value) : "%5.0f".formatted(value));
            }
        }
        return row.toString();
    }

    /** Of a server whose process is replaced now and then, only the disk has a trend. */
    List<Trend> trends(Predicate<Server> livesThroughout) {
        var trends = new ArrayList<Trend>();
        samples.forEach((server, footprints) -> {
            for (Measure measure : livesThroughout.test(server) ? List.of(Measure.values()) : List.of(Measure.DISK)) {
                List<Double> series =
                        footprints.stream().map(each -> valueOf(measure, each)).toList();
                trends.add(Trend.of(server + " " + measure, series, measure.allowance));
            }
        });
        return trends;
    }

    private static double valueOf(Measure measure, Map<Measure, Long> footprint) {
        return (double) footprint.get(measure) / measure.unit;
    }
}
