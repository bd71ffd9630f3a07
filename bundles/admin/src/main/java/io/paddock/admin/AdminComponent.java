package io.paddock.admin;

import io.paddock.api.Printable;
import io.paddock.api.platform.Ready;
import io.paddock.internal.platform.ServiceLookup;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Opens the admin port, and the metrics port if one is asked for. That is all that happens at start: Netty's codec and
 * the handlers are loaded by the first connection.
 */
@Component(
        service = {},
        immediate = true,
        configurationPid = AdminConfig.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE,
        reference = @Reference(name = "ready", service = Ready.class))
@Designate(ocd = AdminConfig.class)
public final class AdminComponent {
    private static final Logger LOG = LoggerFactory.getLogger(AdminComponent.class);
    private static final String PROMETHEUS = "PrometheusMetricsProvider";
    private static final String BUILT_IN = "DefaultMetricsProvider";

    private final BundleContext bundle;
    private final Port adminPort = new Port("admin", "admin.serverPort", socket -> site().serveAll(socket));
    private final Port metricsPort =
            new Port("metrics", "metricsProvider.httpPort", socket -> site().serveProbes(socket));
    private volatile AdminConfig config;
    private @Nullable Site site;

    @Activate
    public AdminComponent(BundleContext bundle, AdminConfig config) {
        this.bundle = bundle;
        this.config = config;
    }

    @Activate
    @Modified
    void configure(AdminConfig changed) {
        config = changed;
        if (changed.admin_enableServer()) {
            adminPort.open(changed.admin_serverAddress(), changed.admin_serverPort());
        } else {
            adminPort.close();
        }
        String provider = changed.metricsProvider_className();
        if (provider.endsWith(PROMETHEUS)) {
            metricsPort.open(changed.metricsProvider_httpHost(), changed.metricsProvider_httpPort());
        } else {
            metricsPort.close();
            if (!provider.isEmpty() && !provider.endsWith(BUILT_IN)) {
                LOG.warn(
                        "metricsProvider.className names {}, which Paddock cannot load. Read /metrics or mntr instead",
                        Printable.of(provider));
            }
        }
    }

    private synchronized Site site() {
        if (site == null) {
            site = new Site(new Registry(new ServiceLookup(bundle)), () -> config);
        }
        return site;
    }

    @Deactivate
    void deactivate() {
        adminPort.close();
        metricsPort.close();
        synchronized (this) {
            if (site != null) {
                site.close();
            }
        }
    }
}
