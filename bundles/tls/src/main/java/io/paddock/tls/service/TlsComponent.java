package io.paddock.tls.service;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.monitor.MetricSource;
import io.paddock.internal.security.Tls;
import io.paddock.tls.TlsSettings;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.metatype.annotations.Designate;

/** Registers a {@link Tls} service for each set of keys that is set, and looks at their files once a second. */
@Component(
        service = {},
        configurationPid = TlsComponent.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = TlsConfig.class)
public final class TlsComponent {
    static final String PID = "paddock.tls";

    private static final String[] SERVICES = {Tls.class.getName(), MetricSource.class.getName()};

    private record Offer(KeysInForce keys, ServiceRegistration<?> registration) {}

    private final BundleContext context;
    private final Map<Purpose, Offer> offers = new ConcurrentHashMap<>();
    private final ScheduledExecutorService watcher =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "paddock-tls-files"));

    /** Apart, so that a crowd of clients cannot delay an election. Each connection queues at most one task. */
    private final Map<Purpose, ExecutorService> handshakes =
            Map.of(Purpose.CLIENTS, handshakeThreads(), Purpose.PEERS, handshakeThreads());

    @Activate
    public TlsComponent(BundleContext context, Map<String, Object> values) {
        this.context = context;
        configure(values);
        var unused = watcher.scheduleWithFixedDelay(
                () -> offers.values().forEach(offer -> offer.keys().poll()), 1, 1, SECONDS);
    }

    @Modified
    void configure(Map<String, Object> values) {
        for (Purpose purpose : Purpose.values()) {
            purpose.settings(values).ifPresentOrElse(settings -> offer(purpose, settings), () -> withdraw(purpose));
        }
    }

    private void offer(Purpose purpose, TlsSettings settings) {
        Offer offer = offers.get(purpose);
        if (offer == null) {
            var keys = new KeysInForce(settings, requireNonNull(handshakes.get(purpose)));
            var properties = FrameworkUtil.asDictionary(Map.of("keys", settings.prefix()));
            offers.put(purpose, new Offer(keys, context.registerService(SERVICES, keys, properties)));
        } else {
            offer.keys().configure(settings);
        }
    }

    private void withdraw(Purpose purpose) {
        Offer offer = offers.remove(purpose);
        if (offer != null) {
            offer.registration().unregister();
        }
    }

    @Deactivate
    void deactivate() {
        watcher.shutdownNow();
        List.of(Purpose.values()).forEach(this::withdraw);
        handshakes.values().forEach(ExecutorService::shutdown);
    }

    private static ExecutorService handshakeThreads() {
        int count = Math.max(4, Runtime.getRuntime().availableProcessors());
        var threads = new ThreadPoolExecutor(
                count, count, 10, SECONDS, new LinkedBlockingQueue<>(), task -> new Thread(task, "paddock-tls"));
        threads.allowCoreThreadTimeOut(true);
        return threads;
    }
}
