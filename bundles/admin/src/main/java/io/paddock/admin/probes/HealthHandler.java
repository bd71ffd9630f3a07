package io.paddock.admin.probes;

import io.paddock.admin.http.Services;
import io.paddock.api.http.HttpHandler;
import io.paddock.api.http.HttpRequest;
import io.paddock.api.http.HttpResponse;
import io.paddock.internal.monitor.Health;
import io.paddock.internal.monitor.Monitor;
import java.util.function.Function;

/** Answers a health check with 200 or 503, and a line that says why. */
public record HealthHandler(Services services) implements HttpHandler {
    @Override
    public HttpResponse handle(HttpRequest request) {
        return switch (request.path()) {
            case "/live" -> answer(Monitor::live, true);
            case "/ready" -> answer(Monitor::ready, false);
            case "/safe-to-stop" -> answer(Monitor::safeToStop, false);
            default -> HttpResponse.text(404, "The checks are /health/live, /health/ready and /health/safe-to-stop");
        };
    }

    private HttpResponse answer(Function<Monitor, Health> check, boolean whileStarting) {
        Health health = services.find(Monitor.class)
                .map(check)
                .orElse(new Health(whileStarting, "The server is recovering its data"));
        return HttpResponse.text(health.ok() ? 200 : 503, health.reason());
    }
}
