package io.paddock.config;

import io.paddock.api.platform.SettingsCheck;
import io.paddock.config.routing.Layer;
import io.paddock.config.routing.Polling;
import io.paddock.config.routing.Routing;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.internal.platform.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.BundleListener;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers the settings as services, and follows the settings file and the framework's bundles. */
@Component(
        service = {},
        configurationPolicy = ConfigurationPolicy.IGNORE)
public final class SettingsComponent {
    private static final Logger LOG = LoggerFactory.getLogger(SettingsComponent.class);

    @Reference
    private volatile List<SettingsCheck<?>> checks = List.of();

    private final ScheduledExecutorService watcher =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "paddock-settings"));
    private final AtomicBoolean bundlesChanged = new AtomicBoolean();
    private final BundleListener listener = event -> {
        if (event.getType() == BundleEvent.STARTED || event.getType() == BundleEvent.UNINSTALLED) {
            bundlesChanged.set(true);
        }
    };
    private final LiveSettings settings;
    private final FileWatch watch;
    private final ServiceRegistration<?> registration;

    @Activate
    public SettingsComponent(BundleContext context, @Reference ConfigurationAdmin admin)
            throws IOException, InvalidSyntaxException {
        Path file = settingsFile(context);
        Layer first = Layer.read(file);
        var components = new BundleComponents(context, admin, () -> checks);
        components.forgetEarlierRun();
        settings = new LiveSettings(first, System.getProperties(), components);
        watch = new FileWatch(file, first, settings::edit);
        context.addBundleListener(listener);
        Polling.start(watcher, this::poll);
        registration = context.registerService(
                new String[] {Settings.class.getName(), Routing.class.getName()}, settings, null);
    }

    private static Path settingsFile(BundleContext context) {
        String named = context.getProperty(Routing.SETTINGS_FILE);
        return named != null
                ? Path.of(named)
                : Path.of(
                        Objects.requireNonNullElse(context.getProperty(BundleComponents.KARAF_SETTINGS), "etc"),
                        "paddock.cfg");
    }

    private boolean poll() {
        boolean changed = false;
        try {
            if (settings.routed()) {
                changed = watch.poll();
                if (bundlesChanged.getAndSet(false)) {
                    changed = true;
                    settings.reroute();
                }
            }
        } catch (ChangeRefusedException e) {
            LOG.error("A new bundle gets no settings. {}", e.getMessage());
        } catch (RuntimeException | Error e) {
            // A stop may cut an edit short, and the next start reads the file anyway.
            if (!watcher.isShutdown()) {
                LOG.error("Cannot apply the settings", e);
            }
        }
        return changed;
    }

    @Deactivate
    void deactivate(BundleContext context) {
        watcher.shutdownNow();
        context.removeBundleListener(listener);
        registration.unregister();
    }
}
