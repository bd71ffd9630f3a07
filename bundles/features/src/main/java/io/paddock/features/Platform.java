package io.paddock.features;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.api.platform.Ready;
import io.paddock.api.platform.SettingsCheck;
import io.paddock.config.routing.Polling;
import io.paddock.config.routing.Routing;
import io.paddock.features.catalog.Installation;
import io.paddock.features.catalog.ToolCall;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.internal.platform.Features;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.runtime.ServiceComponentRuntime;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Installs the rest of the server, then registers {@link Ready}. Its bundle has the highest start level, so it is
 * the first to stop: the client port closes and the server ends before the quorum and the storage do.
 */
@Component(
        service = {},
        configurationPid = FeatureSettings.PID)
@Designate(ocd = FeatureSettings.class)
public final class Platform {
    private static final Logger LOG = LoggerFactory.getLogger(Platform.class);

    private final BundleContext context;
    private final Routing routing;
    private final Installation installation;
    private final Installer installer;
    private final ScheduledExecutorService thread =
            Executors.newSingleThreadScheduledExecutor(task -> new Thread(task, "paddock-platform"));

    /** Newest first, which is the order in which they are withdrawn. */
    private final Deque<ServiceRegistration<?>> services = new ArrayDeque<>();

    private volatile boolean stopping;
    private String lastTrouble = "";
    private long editsFollowed;

    @Activate
    public Platform(BundleContext context, @Reference Routing routing, @Reference ServiceComponentRuntime components) {
        this.context = context;
        this.routing = routing;
        installation = Installation.at(Path.of(context.getProperty(Installation.HOME)));
        var probation = new Probation();
        installer = new Installer(context, routing, probation, new StartCheck(components, probation));
        services.push(context.registerService(Halt.class, probation, null));
        thread.execute(this::start);
    }

    /** The keys are read through {@link Routing}, as they are needed before any settings can be delivered. */
    @Modified
    void modified() {}

    private void start() {
        try {
            boot();
        } catch (ChangeRefusedException e) {
            boolean settings = !(e instanceof StartFailure || e.getCause() instanceof StartFailure);
            fail(settings ? Halt.BAD_SETTINGS : Halt.FAILED, String.valueOf(e.getMessage()), null);
        } catch (IOException e) {
            fail(Halt.BAD_SETTINGS, "Cannot use deployDir: " + Printable.of(e.toString()), null);
        } catch (RuntimeException | Error e) {
            fail(Halt.FAILED, "It failed to start", e);
        }
    }

    private void fail(int status, String reason, @Nullable Throwable cause) {
        if (!stopping) {
            Probation.halt(status, reason, cause);
        }
    }

    private void boot() throws IOException {
        var provisioner = new Provisioner(installation, routing, installer);
        offer(SettingsCheck.class, new FeaturesCheck(provisioner));
        String configured = routing.peek(FeatureSettings.DEPLOY_DIR, List.of());
        Path deployDir = configured.isEmpty()
                ? routing.folder().path().resolve("deploy")
                : Path.of(configured).toAbsolutePath();
        Optional<ToolCall> tool = ToolCall.current();
        if (tool.isPresent() && Files.notExists(deployDir)) {
            deployDir = routing.folder().workspace().resolve("deploy");
        }
        var dropIns = new DropIns(deployDir, new Copies(routing.folder().platform()), installation, provisioner);
        if (provisioner.isWanted(DropIns.FEATURE)) {
            dropIns.boot();
        } else {
            provisioner.changeDropIns(Map.of(), () -> {});
        }

        if (tool.isEmpty()) {
            offer(Ready.class, new Ready() {});
        }
        provisioner.dropIns().forEach((name, dropIn) -> {
            try {
                Optional.ofNullable(dropIn.bundle()).ifPresent(installer::requireHealthy);
            } catch (StartFailure e) {
                dropIns.withdraw(name, e);
            }
        });
        installer.running().forEach(installer::requireHealthy);
        installer.nowServing();
        if (tool.isPresent()) {
            ToolRunner.run(context, tool.get());
            return;
        }
        offer(Features.class, provisioner);
        LOG.info("Paddock {} has started", context.getBundle().getVersion());
        Polling.start(thread, () -> poll(provisioner, dropIns));
    }

    private boolean poll(Provisioner provisioner, DropIns dropIns) {
        long edits = routing.edits();
        boolean edited = edits != editsFollowed;
        editsFollowed = edits;
        try {
            synchronized (provisioner) {
                if (edited) {
                    provisioner.followSettings();
                }
                dropIns.poll();
            }
            lastTrouble = "";
        } catch (ChangeRefusedException e) {
            LOG.error("The features stay as they were. {}", e.getMessage());
        } catch (IOException | RuntimeException | Error e) {
            if (!e.toString().equals(lastTrouble) && !stopping) {
                LOG.error("Cannot follow the drop-in folder, so drop-ins stay as they are", e);
            }
            lastTrouble = e.toString();
        }
        return edited || dropIns.isStirring();
    }

    private synchronized <S> void offer(Class<S> type, S service) {
        if (!stopping) {
            services.push(context.registerService(type, service, null));
        }
    }

    @Deactivate
    synchronized void deactivate() {
        stopping = true;
        thread.shutdown();
        services.forEach(ServiceRegistration::unregister);
    }

    private record FeaturesCheck(Provisioner provisioner) implements SettingsCheck<FeatureSettings> {
        @Override
        public String pid() {
            return FeatureSettings.PID;
        }

        @Override
        public Class<FeatureSettings> type() {
            return FeatureSettings.class;
        }

        @Override
        public void check(FeatureSettings settings) {
            provisioner.check(settings.features());
        }
    }
}
