package io.paddock.journal.host;

import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Standing;
import io.paddock.api.storage.SnapshotStoreProvider;
import io.paddock.api.storage.StorageProvider;
import io.paddock.api.storage.TransactionLogProvider;
import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.Progress;
import io.paddock.internal.platform.ServiceLookup;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Modified;

/** Offers {@link OfflineDirectories} as a service. It is made only when something asks for it. */
@Component(configurationPid = "paddock.storage", configurationPolicy = ConfigurationPolicy.REQUIRE)
public final class OfflineStorageComponent implements OfflineStorage {
    private final ServiceLookup services;
    private volatile OfflineDirectories directories;

    @Activate
    public OfflineStorageComponent(BundleContext context, StorageConfig config) {
        services = new ServiceLookup(context);
        directories = directoriesOf(config);
    }

    @Modified
    void modified(StorageConfig config) {
        directories = directoriesOf(config);
    }

    private OfflineDirectories directoriesOf(StorageConfig config) {
        return new OfflineDirectories(
                StorageComponent.layoutOf(config),
                () -> installed("transactionLog", TransactionLogProvider.class),
                () -> installed("snapshotStore", SnapshotStoreProvider.class));
    }

    private <T extends Closeable, P extends StorageProvider<T>> InstalledProviders<T> installed(
            String setting, Class<P> type) {
        var offers = new ArrayList<InstalledProviders.Offer<T>>();
        for (ServiceReference<P> reference : services.references(type, null)) {
            services.get(reference)
                    .ifPresent(provider -> offers.add(new InstalledProviders.Offer<>(
                            provider, reference.getBundle().getSymbolicName())));
        }
        return new InstalledProviders<>(setting, offers);
    }

    @Override
    public List<Path> directories() {
        return directories.directories();
    }

    @Override
    public void requireProviders() throws IOException {
        directories.requireProviders();
    }

    @Override
    public boolean holdsData() throws IOException {
        return directories.holdsData();
    }

    @Override
    public Reader reader(boolean serverRuns, Progress progress) throws IOException {
        return directories.reader(serverRuns, progress);
    }

    @Override
    public void seed(Snapshot snapshot, Standing standing, Progress progress) throws IOException {
        directories.seed(snapshot, standing, progress);
    }
}
