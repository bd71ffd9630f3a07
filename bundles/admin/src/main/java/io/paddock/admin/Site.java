package io.paddock.admin;

import io.paddock.admin.commands.CommandSettings;
import io.paddock.admin.commands.CommandsHandler;
import io.paddock.admin.http.Encryption;
import io.paddock.admin.http.HttpServer;
import io.paddock.admin.http.Route;
import io.paddock.admin.http.Services;
import io.paddock.admin.http.SiteGuard;
import io.paddock.admin.http.UnavailableException;
import io.paddock.admin.http.Workers;
import io.paddock.admin.probes.HealthHandler;
import io.paddock.admin.probes.MetricsHandler;
import io.paddock.api.http.HttpHandler;
import io.paddock.internal.admin.Ensemble;
import io.paddock.internal.admin.ServerLine;
import io.paddock.internal.security.Tls;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the ports serve. Health checks and metrics have threads of their own, so no slow page can fail a probe. */
final class Site implements AutoCloseable {
    static final String HEALTH = "/health";
    static final String METRICS = "/metrics";

    private static final int PAGE_THREADS = 4;

    private final Services services;
    private final Supplier<AdminConfig> config;
    private final HttpServer server;
    private final Workers healthWorker = new Workers("paddock-health", 1);
    private final Workers metricsWorker = new Workers("paddock-metrics", 1);
    private final Workers pageWorkers = new Workers("paddock-http", PAGE_THREADS);
    private final HttpHandler health;
    private final HttpHandler metrics;
    private final HttpHandler commands;

    Site(Services services, Supplier<AdminConfig> config) {
        this.services = services;
        this.config = config;
        this.health = new HealthHandler(services);
        this.metrics = new MetricsHandler(services, () -> config.get().metricsProvider_exportJvmInfo());
        this.commands = new CommandsHandler(services, () -> commandSettings(config.get()));
        this.server = new HttpServer(
                services, new SiteGuard(this::hostNames), () -> config.get().admin_idleTimeout());
    }

    private static CommandSettings commandSettings(AdminConfig config) {
        return new CommandSettings(
                AdminCheck.commandPrefix(config),
                config.admin_snapshot_enabled(),
                Duration.ofMillis(config.admin_rateLimiterIntervalInMS()));
    }

    void serveAll(SocketChannel socket) {
        AdminConfig now = config.get();
        var encryption = new Encryption(
                now.admin_forceHttps(),
                now.admin_forceHttps() || now.admin_portUnification(),
                now.admin_needClientAuth(),
                () -> services.all(Tls.class, Tls.FOR_PEERS).stream().findFirst());
        server.serve(socket, encryption, path -> probe(path).or(() -> page(path)));
    }

    void serveProbes(SocketChannel socket) {
        server.serve(socket, Encryption.NONE, this::probe);
    }

    private Optional<Route> probe(String path) {
        return Stream.of(new Route(HEALTH, health, healthWorker), new Route(METRICS, metrics, metricsWorker))
                .filter(route -> route.covers(path))
                .findFirst();
    }

    private Optional<Route> page(String path) {
        List<Route> routes = new ArrayList<>();
        routes.add(new Route(config.get().admin_commandURL(), commands, pageWorkers));
        services.handlers()
                .forEach((prefix, service) -> routes.add(new Route(
                        prefix,
                        request -> service.get()
                                .orElseThrow(() -> new UnavailableException("That page's bundle is not active"))
                                .handle(request),
                        pageWorkers)));
        return routes.stream()
                .filter(route -> route.covers(path))
                .max(Comparator.comparingInt(route -> route.prefix().length()));
    }

    /** The names that the operator has given to this ensemble's machines. */
    private List<String> hostNames() {
        AdminConfig settings = config.get();
        List<String> names = new ArrayList<>(List.of(settings.admin_hostNames().split(",", -1)));
        names.add(settings.admin_serverAddress());
        names.add(settings.metricsProvider_httpHost());
        services.find(Ensemble.class)
                .flatMap(Ensemble::status)
                .ifPresent(status -> status.members().stream()
                        .map(member -> ServerLine.of(member.address()))
                        .flatMap(line -> Stream.concat(line.quorum().stream(), line.client().stream()))
                        .forEach(address -> names.add(address.getHostString())));
        return names;
    }

    @Override
    public void close() {
        server.close();
        List.of(healthWorker, metricsWorker, pageWorkers).forEach(Workers::close);
    }
}
