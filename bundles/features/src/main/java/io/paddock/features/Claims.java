package io.paddock.features;

import io.paddock.api.Printable;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.replication.Replication;
import io.paddock.api.storage.SnapshotStoreProvider;
import io.paddock.api.storage.TransactionLogProvider;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.internal.platform.ServiceLookup;
import io.paddock.internal.storage.Storage;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.internal.transport.ClientService;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/** The names that providers claim, each of which has one owner, and the providers that must not be lost. */
final class Claims {
    private final ServiceLookup lookup;

    Claims(BundleContext context) {
        this.lookup = new ServiceLookup(context);
    }

    /** Refuses any of {@code newcomers} that claims what another bundle has. */
    void requireUnique(List<Bundle> newcomers) {
        requireUnique(newcomers, AclProvider.class, AclProvider::scheme, "ACL scheme");
        requireUnique(newcomers, SnapshotStoreProvider.class, SnapshotStoreProvider::name, "snapshot store name");
        requireUnique(newcomers, TransactionLogProvider.class, TransactionLogProvider::name, "transaction log name");
    }

    /** Refuses the loss of a bundle whose provider holds the data. */
    void requireNoData(Bundle bundle) {
        for (StorageAdmin.Holder holder : holders()) {
            if (bundle.getSymbolicName().equals(holder.bundle())) {
                throw new ChangeRefusedException(Printable.of(holder.bundle() + " holds the data, as "
                        + holder.setting() + "=" + holder.provider() + ". Change that setting first"));
            }
        }
    }

    /** Refuses a replacement that has left the data without its provider. */
    void requireHolders() {
        for (StorageAdmin.Holder holder : holders()) {
            if (holder.bundle() == null) {
                throw new ChangeRefusedException(Printable.of("No bundle would provide " + holder.setting() + "="
                        + holder.provider() + ", which holds the data"));
            }
        }
    }

    /** Those that are there now of the services without which no client is served. */
    List<Class<?>> vitalServices() {
        return Stream.<Class<?>>of(Storage.class, Replication.class, ClientService.class)
                .filter(type -> !providers(type).isEmpty())
                .toList();
    }

    /** Refuses a replacement that does not do the job of the bundle that it replaces. */
    void requireStill(List<Class<?>> services) {
        for (Class<?> type : services) {
            if (providers(type).isEmpty()) {
                throw new ChangeRefusedException("No bundle would provide the service " + type.getName());
            }
        }
    }

    private List<StorageAdmin.Holder> holders() {
        return providers(StorageAdmin.class).stream()
                .flatMap(storage -> ask(storage, StorageAdmin::holders).stream())
                .flatMap(List::stream)
                .toList();
    }

    private <S> void requireUnique(List<Bundle> newcomers, Class<S> type, Function<S, String> name, String kind) {
        var owners = new HashMap<String, Bundle>();
        for (ServiceReference<S> provider : providers(type)) {
            Bundle claimant = provider.getBundle();
            Optional<String> claim;
            try {
                claim = ask(provider, name);
            } catch (RuntimeException | LinkageError e) {
                if (newcomers.contains(claimant)) {
                    throw new StartFailure(claimant, e.toString());
                }
                continue;
            }
            Optional<Bundle> owner = claim.map(claimed -> owners.putIfAbsent(claimed, claimant));
            if (owner.isPresent() && newcomers.contains(claimant)) {
                throw new ChangeRefusedException(
                        Printable.of(claimant.getSymbolicName() + " claims the " + kind + " " + claim.orElseThrow()
                                + ", which belongs to " + owner.get().getSymbolicName()));
            }
        }
    }

    /** Those of the oldest bundle first. */
    private <S> List<ServiceReference<S>> providers(Class<S> type) {
        return lookup.references(type, null).stream()
                .sorted(Comparator.comparingLong(provider -> (Long) provider.getProperty(Constants.SERVICE_BUNDLEID)))
                .toList();
    }

    private <S, T> Optional<T> ask(ServiceReference<S> provider, Function<S, T> question) {
        try {
            return lookup.get(provider).map(question);
        } finally {
            lookup.bundle().ungetService(provider);
        }
    }
}
