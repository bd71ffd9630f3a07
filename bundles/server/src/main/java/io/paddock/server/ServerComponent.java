package io.paddock.server;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.acl.AclProvider;
import io.paddock.api.admin.Audit;
import io.paddock.api.platform.Halt;
import io.paddock.api.platform.Ready;
import io.paddock.api.reaping.Reaper;
import io.paddock.api.replication.Replication;
import io.paddock.internal.admin.CommittedState;
import io.paddock.internal.admin.Ensemble;
import io.paddock.internal.admin.Sessions;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.monitor.ZooKeeperReports;
import io.paddock.internal.storage.Storage;
import io.paddock.internal.transport.ClientService;
import io.paddock.internal.viewer.Viewers;
import io.paddock.server.context.Clock;
import io.paddock.server.guard.TreeBudget;
import io.paddock.server.monitor.FrameworkHost;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.Designate;

/**
 * Puts a {@link Server} into the framework: recovers it, publishes it, and binds it to whichever quorum, ACL providers and
 * reapers are there. The tree and the connections outlive all of those.
 */
@Component(
        service = {},
        immediate = true,
        configurationPid = ServerConfig.PID,
        configurationPolicy = ConfigurationPolicy.REQUIRE,
        reference = @Reference(name = "ready", service = Ready.class))
@Designate(ocd = ServerConfig.class)
public final class ServerComponent {
    private final Halt halt;
    private final ExecutorService authWorkers = authWorkers();
    private final Server server;
    private final LocalHistory history;
    private final FrameworkHost host;

    private List<ServiceRegistration<?>> registrations = List.of();

    @Activate
    public ServerComponent(
            BundleContext bundle, ServerConfig config, @Reference Halt halt, @Reference Storage storage) {
        this.halt = halt;
        this.server =
                new Server(ServerConfigCheck.settingsOf(config), Clock.SYSTEM, new SecureRandom(), authWorkers, halt);
        this.history = new LocalHistory(server, storage, halt);
        this.host = new FrameworkHost(bundle);
        server.monitor().attach(host);
        server.budget().followDisk(storage::room);
        server.logBudget().followDisk(storage::logRoom);
        server.digests().whenOutvoted(history::setAsideAndResync);
        applyLimits(config);
    }

    @Activate
    void activate(BundleContext bundle) {
        try {
            history.open();
        } catch (IOException unusable) {
            halt.halt(Halt.UNUSABLE_DATA, String.valueOf(unusable.getMessage()), null);
            return;
        }
        registrations = List.of(
                bundle.registerService(ClientService.class, server, null),
                bundle.registerService(CommittedState.class, history, null),
                bundle.registerService(Monitor.class, server.monitor(), null),
                bundle.registerService(ZooKeeperReports.class, server.reports(), null),
                bundle.registerService(Viewers.class, server.viewers(), null),
                bundle.registerService(Sessions.class, server.sessions(), null),
                bundle.registerService(Ensemble.class, server.ensemble(), null));
    }

    @Modified
    void modified(ServerConfig config) {
        server.configure(ServerConfigCheck.settingsOf(config));
        applyLimits(config);
    }

    private void applyLimits(ServerConfig config) {
        server.schemes().follow(ServerConfigCheck.policyOf(config));
        server.limiter().configure(ServerConfigCheck.limitsOf(config));
        long megabytes = config.treeMemoryLimitInMb();
        server.budget()
                .limitMemory(
                        megabytes < 0 ? TreeBudget.shareOf(Runtime.getRuntime().maxMemory()) : megabytes << 20);
    }

    @Deactivate
    void deactivate() {
        registrations.forEach(ServiceRegistration::unregister);
        authWorkers.shutdownNow();
        host.close();
        history.close();
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addReplication(Replication quorum) {
        history.add(quorum);
    }

    void removeReplication(Replication quorum) {
        history.remove(quorum);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addAclProvider(AclProvider provider) {
        Bundle origin = FrameworkUtil.getBundle(provider.getClass());
        server.schemes()
                .add(
                        provider,
                        origin == null
                                ? provider.getClass().getName()
                                : origin.getSymbolicName() + " " + origin.getVersion());
    }

    void removeAclProvider(AclProvider provider) {
        server.schemes().remove(provider);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addReaper(Reaper reaper) {
        server.reaping().add(reaper);
    }

    void updatedReaper(Reaper reaper) {
        server.reaping().changed();
    }

    void removeReaper(Reaper reaper) {
        server.reaping().remove(reaper);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addAudit(Audit audit) {
        server.auditTrail().add(audit);
    }

    void removeAudit(Audit audit) {
        server.auditTrail().remove(audit);
    }

    /** Each provider takes only its own share of them. */
    private static ExecutorService authWorkers() {
        return new ThreadPoolExecutor(0, Integer.MAX_VALUE, 10, SECONDS, new SynchronousQueue<>(), task -> {
            var thread = new Thread(task, "paddock-auth");
            thread.setDaemon(true);
            return thread;
        });
    }
}
