package io.paddock.admin.probes;

import io.paddock.admin.http.Services;
import io.paddock.api.http.HttpHandler;
import io.paddock.api.http.HttpRequest;
import io.paddock.api.http.HttpResponse;
import io.paddock.api.monitor.Metric;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.monitor.ServerStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Serves {@code /metrics}. The Prometheus library is loaded by the first scrape. */
public final class MetricsHandler implements HttpHandler {
    private final Services services;
    private final BooleanSupplier withJvm;
    private @Nullable Exposition exposition;

    public MetricsHandler(Services services, BooleanSupplier withJvm) {
        this.services = services;
        this.withJvm = withJvm;
    }

    @Override
    public synchronized HttpResponse handle(HttpRequest request) throws IOException {
        Monitor monitor = services.get(Monitor.class);
        if (exposition == null) {
            exposition = new Exposition(System::nanoTime);
        }
        ServerStatus status = monitor.status();
        List<Metric> metrics = new ArrayList<>(monitor.metrics());
        metrics.add(new Metric.Gauge(
                "server_state",
                "Always 1; the labels say what this server is now.",
                1,
                Map.of(
                        "state",
                        status.mode(),
                        "server_id",
                        Long.toString(status.serverId()),
                        "version",
                        status.version())));
        return exposition.of(metrics, withJvm.getAsBoolean());
    }
}
