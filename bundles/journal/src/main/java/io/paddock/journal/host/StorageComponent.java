package io.paddock.journal.host;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.monitor.Metric;
import io.paddock.api.monitor.MetricSource;
import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.StateMachine;
import io.paddock.api.storage.SnapshotStoreProvider;
import io.paddock.api.storage.TransactionLogProvider;
import io.paddock.internal.storage.Importer;
import io.paddock.internal.storage.Storage;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.journal.Failures;
import io.paddock.journal.JournalSettings;
import io.paddock.journal.directory.Layout;
import io.paddock.journal.space.Volume;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.Designate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers {@link DirectoryStorage} as a service, and keeps it supplied with settings and providers. */
@Component(immediate = true, configurationPid = "paddock.storage", configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = StorageConfig.class)
public final class StorageComponent implements Storage, StorageAdmin, MetricSource {
    private static final Logger LOG = LoggerFactory.getLogger(StorageComponent.class);
    private static final long MIN_LOG_BYTES = 16 << 20;
    private static final long MIN_REST_NANOS = SECONDS.toNanos(1);
    private static final int MIN_RETAINED = 3;

    private final Halt halt;
    private final DirectoryStorage storage;
    private final Layout atStart;
    private volatile JournalSettings settings;

    @Reference(cardinality = ReferenceCardinality.OPTIONAL)
    private volatile @Nullable Importer importer;

    @Activate
    public StorageComponent(@Reference Halt halt, StorageConfig config) {
        this.halt = halt;
        settings = settingsOf(config);
        atStart = layoutOf(config);
        storage = new DirectoryStorage(atStart, () -> settings, Volume.Gauge.SYSTEM, halt);
    }

    @Modified
    void modified(StorageConfig config) {
        settings = settingsOf(config);
        Layout layout = layoutOf(config);
        storage.choose(layout.snapshotProvider(), layout.logProvider());
    }

    static Layout layoutOf(StorageConfig config) {
        String logDir = config.dataLogDir().isEmpty() ? config.dataDir() : config.dataLogDir();
        return new Layout(
                Path.of(config.dataDir()).toAbsolutePath(),
                Path.of(logDir).toAbsolutePath(),
                config.snapshotStore().toLowerCase(Locale.ROOT),
                config.transactionLog().toLowerCase(Locale.ROOT));
    }

    static JournalSettings settingsOf(StorageConfig config) {
        if (!config.forceSync()) {
            LOG.warn("forceSync is off: a power cut can lose acknowledged writes");
        }
        if (config.autopurge_purgeInterval() == 0) {
            // ZooKeeper's default, which its container image writes into every file: it is no sign of a choice.
            LOG.info("Old snapshots and logs are purged although autopurge.purgeInterval is 0. To keep them, set -1.");
        }
        long limitKb = config.snapSizeLimitInKb();
        return new JournalSettings(
                config.forceSync(),
                MILLISECONDS.toNanos(config.fsync_warningthresholdms()),
                Math.max(0, config.snapCount()),
                MIN_LOG_BYTES,
                MIN_REST_NANOS,
                limitKb > 0 && limitKb < Long.MAX_VALUE / 1024 ? limitKb * 1024 : Long.MAX_VALUE,
                Math.max(MIN_RETAINED, config.autopurge_snapRetainCount()),
                config.autopurge_purgeInterval() >= 0);
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addLog(TransactionLogProvider provider, ServiceReference<?> reference) {
        change(storage.logs(), logs -> logs.add(provider, bundleOf(reference)));
    }

    void removeLog(TransactionLogProvider provider) {
        change(storage.logs(), logs -> logs.remove(provider));
    }

    @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
    void addStore(SnapshotStoreProvider provider, ServiceReference<?> reference) {
        change(storage.stores(), stores -> stores.add(provider, bundleOf(reference)));
    }

    void removeStore(SnapshotStoreProvider provider) {
        change(storage.stores(), stores -> stores.remove(provider));
    }

    /** A halt on the thread that starts a replacement has the platform put the earlier bundle back. */
    private <P> void change(P providers, Slot.Action<P> change) {
        try {
            change.accept(providers);
            storage.moveIfDue();
        } catch (IOException e) {
            halt.halt(Failures.describe(e), null);
        }
    }

    private static String bundleOf(ServiceReference<?> reference) {
        return String.valueOf(reference.getBundle().getSymbolicName());
    }

    @Deactivate
    void deactivate() {
        storage.close();
    }

    @Override
    public Journal open(StateMachine machine, Consumer<String> whenFailed) throws IOException {
        return ZooKeeperData.open(atStart, importer, machine, () -> storage.open(machine, whenFailed));
    }

    @Override
    public void setAside(String reason) throws IOException {
        storage.setAside(reason);
    }

    @Override
    public long room() {
        return storage.room();
    }

    @Override
    public long logRoom() {
        return storage.logRoom();
    }

    @Override
    public List<Holder> holders() {
        return storage.holders();
    }

    @Override
    public Status status() throws IOException {
        return storage.status();
    }

    @Override
    public long checkpoint() throws IOException, InterruptedException {
        return storage.checkpoint();
    }

    @Override
    public int purge() throws IOException, InterruptedException {
        return storage.purge();
    }

    @Override
    public List<Metric> metrics() {
        return storage.metrics();
    }
}
