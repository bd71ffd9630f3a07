package io.paddock.server.monitor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.monitor.Durations;
import io.paddock.api.monitor.Metric;
import io.paddock.internal.monitor.ServerStatus;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Flattens readings into the keys of {@code mntr}, which has neither labels nor histograms. */
final class MonitorKeys {
    private final Map<String, Object> keys = new LinkedHashMap<>();

    private MonitorKeys() {}

    static Map<String, Object> of(ServerStatus status, List<Metric> metrics) {
        var flat = new MonitorKeys();
        flat.keys.put("version", status.version());
        flat.keys.put("server_state", status.mode());
        switch (status.role()) {
            case LEADER -> flat.keys.put("peer_state", "leading - broadcast");
            case FOLLOWER -> flat.keys.put("peer_state", "following - broadcast");
            case OBSERVER -> flat.keys.put("peer_state", "observing - broadcast");
            case LOOKING -> flat.keys.put("peer_state", "leaderelection - election");
            case STANDALONE -> {}
        }
        metrics.forEach(flat::add);
        return flat.keys;
    }

    private void add(Metric metric) {
        if (metric instanceof Metric.Gauge gauge) {
            boolean whole =
                    gauge.value() == Math.rint(gauge.value()) && !gauge.name().startsWith("avg_");
            if (whole) {
                put(gauge.name(), gauge.labels(), (long) gauge.value());
            } else {
                put(gauge.name(), gauge.labels(), rounded(gauge.value()));
            }
        } else if (metric instanceof Metric.Counter counter) {
            put(counter.name(), counter.labels(), counter.value());
        } else if (metric instanceof Metric.Timing timing) {
            add(timing.name(), timing.durations());
        }
    }

    /** Only the mean is a decimal: ZooKeeper's other summary values are whole milliseconds, and are parsed as such. */
    private void add(String name, Durations times) {
        put("avg_" + name, Map.of(), rounded(times.mean() / 1e6));
        put("cnt_" + name, Map.of(), times.count());
        putMillis("min_" + name, times.min());
        putMillis("max_" + name, times.max());
        putMillis("sum_" + name, times.sum());
        putMillis("p50_" + name, (long) times.quantile(0.5));
        putMillis("p95_" + name, (long) times.quantile(0.95));
        putMillis("p99_" + name, (long) times.quantile(0.99));
        putMillis("p999_" + name, (long) times.quantile(0.999));
    }

    private void putMillis(String name, long nanos) {
        put(name, Map.of(), NANOSECONDS.toMillis(nanos));
    }

    private void put(String name, Map<String, String> labels, Object value) {
        var key = new StringBuilder(name);
        new TreeMap<>(labels).values().forEach(label -> key.append('_').append(label));
        for (int i = 0; i < key.length(); i++) {
            if (key.charAt(i) > 'z' || !Character.isLetterOrDigit(key.charAt(i))) {
                key.setCharAt(i, '_');
            }
        }
        keys.putIfAbsent(key.toString(), value);
    }

    static double rounded(double value) {
        return Math.round(value * 1e4) / 1e4;
    }
}
