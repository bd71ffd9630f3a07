package io.paddock.migration;

import io.paddock.api.Printable;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.offline.Inspection;
import io.paddock.api.offline.Invocation;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.Progress;
import io.paddock.internal.offline.StateMachines;
import io.paddock.internal.platform.Settings;
import io.paddock.migration.format.Recovered;
import io.paddock.tree.Acl;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import java.util.Locale;
import org.osgi.framework.BundleContext;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Reference;

/** The part of {@code paddock check} for a ZooKeeper installation: it does the import in memory, and reports on it. */
@Component(configurationPid = MigrationConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class ImportInspection implements Inspection {
    /** A modest disk, for the snapshot that an import writes. */
    private static final double WRITTEN_BYTES_PER_SECOND = 200e6;

    private final Installation zooKeeper;
    private final Settings settings;
    private final OfflineStorage storage;
    private final StateMachines machines;

    @Reference
    private volatile List<AclProvider> providers = List.of();

    @Activate
    public ImportInspection(
            BundleContext context,
            @Reference Settings settings,
            @Reference OfflineStorage storage,
            @Reference StateMachines machines,
            MigrationConfig config) {
        this.zooKeeper = Installation.of(context, settings, storage.directories(), config);
        this.settings = settings;
        this.storage = storage;
        this.machines = machines;
    }

    @Override
    public void inspect(Invocation invocation) throws IOException {
        if (!zooKeeper.files().exist() || !wouldImport(invocation)) {
            return;
        }
        PrintStream out = invocation.out();
        List<String> ignored = settings.undeclared();
        out.println("Ignored settings: " + (ignored.isEmpty() ? "none" : Printable.of(String.join(", ", ignored))));
        long began = System.nanoTime();
        Recovered recovered = zooKeeper.recover(line -> {});
        double reading = (System.nanoTime() - began) / 1e9;
        out.println("ZooKeeper's data: " + recovered.summary());
        recovered.remarks().forEach(remark -> out.println("Note: " + Printable.of(remark)));
        for (String scheme : recovered.census().schemes()) {
            if (!scheme.equals(Acl.WORLD_SCHEME)
                    && providers.stream().noneMatch(each -> each.scheme().equals(scheme))) {
                out.println("Warning: ACLs name the scheme " + Printable.of(scheme) + ", which no installed feature"
                        + " provides. They carry over, and those entries grant nothing until one does");
            }
        }
        int largest = recovered.census().largestData();
        if (Installation.valueOf(settings, "jute.maxbuffer")
                .filter(limit -> largest > Long.decode(limit))
                .isPresent()) {
            out.println("Warning: a node holds " + largest + " bytes. It carries over, but clients can write that much"
                    + " only if jute.maxbuffer is raised, as it was for ZooKeeper");
        }
        long heapBytes = recovered.state().tree().heapBytes();
        out.println(String.format(
                Locale.ROOT,
                "Import: about %.1f s, and the tree takes %,d MB of heap",
                Math.max(0.1, reading + heapBytes / WRITTEN_BYTES_PER_SECOND),
                1 + (heapBytes >> 20)));
    }

    private boolean wouldImport(Invocation invocation) throws IOException {
        StateMachine machine = machines.create();
        Standing standing = Standing.NONE;
        if (storage.holdsData()) {
            try (OfflineStorage.Reader data = storage.reader(invocation.serverRuns(), Progress.onStandardError())) {
                standing = data.recover(machine).standing();
            }
        }
        return Takeover.stepFor(zooKeeper.files(), machine, standing) == Takeover.Step.IMPORT;
    }
}
