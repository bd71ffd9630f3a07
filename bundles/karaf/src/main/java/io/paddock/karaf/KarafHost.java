package io.paddock.karaf;

import io.paddock.api.platform.Halt;
import io.paddock.api.platform.Ready;
import io.paddock.config.routing.Routing;
import io.paddock.internal.platform.ChangeRefusedException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Has the settings delivered and registers {@link Ready}. Its bundle has the highest start level, so the others have
 * started by then. The process is not Paddock's to end, so a halt stops only the server.
 */
@Component(
        service = {},
        configurationPolicy = ConfigurationPolicy.IGNORE)
public final class KarafHost implements Halt {
    private static final Logger LOG = LoggerFactory.getLogger(KarafHost.class);

    private final ExecutorService thread = Executors.newSingleThreadExecutor(task -> new Thread(task, "paddock-host"));

    /** Newest first, which is the order in which they are withdrawn. */
    private final Deque<ServiceRegistration<?>> services = new ArrayDeque<>();

    @Activate
    public KarafHost(BundleContext context, @Reference Routing routing) {
        services.push(context.registerService(Halt.class, this, null));
        thread.execute(() -> {
            try {
                routing.route(List.of(), List.of());
                ready(context);
            } catch (ChangeRefusedException e) {
                halt(String.valueOf(e.getMessage()), null);
            } catch (RuntimeException | LinkageError e) {
                halt("It failed to start", e);
            }
        });
    }

    private synchronized void ready(BundleContext context) {
        if (!services.isEmpty()) {
            services.push(context.registerService(Ready.class, new Ready() {}, null));
        }
    }

    @Override
    public void halt(String reason, @Nullable Throwable cause) {
        LOG.error("Paddock stops. {}. To start it again, run bundle:restart io.paddock.config", reason, cause);
        // The caller may be one of the threads that stopping waits for.
        new Thread(this::deactivate, "paddock-halt").start();
    }

    @Deactivate
    synchronized void deactivate() {
        thread.shutdown();
        services.forEach(ServiceRegistration::unregister);
        services.clear();
    }
}
