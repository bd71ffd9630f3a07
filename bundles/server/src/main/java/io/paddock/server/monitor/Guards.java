package io.paddock.server.monitor;

import io.paddock.api.monitor.Metric;
import io.paddock.api.monitor.Metric.Counter;
import io.paddock.api.monitor.Metric.Gauge;
import io.paddock.api.monitor.MetricSource;
import io.paddock.internal.admin.Ensemble;
import io.paddock.internal.admin.Safeguards;
import io.paddock.internal.transport.Limit;
import io.paddock.internal.transport.LimitCounts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The readings of what protects the server: its limits on clients, and the tree's digest and budget. */
public record Guards(Ensemble ensemble, LimitCounts limits) implements MetricSource {
    @Override
    public List<Metric> metrics() {
        Safeguards now = ensemble.safeguards();
        List<Metric> all = new ArrayList<>(List.of(
                new Counter(
                        "digest_mismatches_count",
                        "Times that this tree began to differ from another member's.",
                        now.digestMismatches()),
                new Gauge(
                        "digest_alarm",
                        "1 while members differ and no quorum can tell which are right.",
                        now.digestAlarm().isEmpty() ? 0 : 1),
                new Gauge("tree_bytes", "An estimate of the memory that the tree takes.", (double) now.treeBytes()),
                new Gauge("tree_limit_bytes", "The size past which writes that grow the tree are refused.", (double)
                        now.treeLimitBytes()),
                new Counter(
                        "refused_writes_total",
                        "Writes refused as leader, for lack of memory or disk.",
                        now.refusedWrites())));
        for (Limit limit : Limit.values()) {
            all.add(new Counter(
                    "limit_reached_total",
                    "Times that a client ran into a limit.",
                    limits.get(limit),
                    Map.of("limit", limit.name().toLowerCase(Locale.ROOT))));
        }
        return all;
    }
}
