package io.paddock.features;

import io.paddock.api.Printable;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.platform.ChangeRefusedException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/** The names that providers claim, each of which has one owner. */
final class Claims {
    private final BundleContext context;

    Claims(BundleContext context) {
        this.context = context;
    }

    /** @throws ChangeRefusedException if one of {@code newcomers} claims what another bundle has */
    void requireUnique(List<Bundle> newcomers) {
        requireUnique(newcomers, AclProvider.class, AclProvider::scheme, "ACL scheme");
    }

    private <S> void requireUnique(List<Bundle> newcomers, Class<S> type, Function<S, String> name, String kind) {
        List<ServiceReference<S>> providers = providers(type);
        var owners = new HashMap<String, Bundle>();
        for (ServiceReference<S> provider : providers) {
            Bundle claimant = provider.getBundle();
            String claim = claim(provider, name, newcomers.contains(claimant));
            Bundle owner = claim == null ? null : owners.putIfAbsent(claim, claimant);
            if (owner != null && newcomers.contains(claimant)) {
                throw new ChangeRefusedException(Printable.of(claimant.getSymbolicName() + " claims the " + kind + " "
                        + claim + ", which belongs to " + owner.getSymbolicName()));
            }
        }
    }

    private <S> List<ServiceReference<S>> providers(Class<S> type) {
        try {
            return context.getServiceReferences(type, null).stream()
                    .sorted(Comparator.comparingLong(
                            provider -> (Long) provider.getProperty(Constants.SERVICE_BUNDLEID)))
                    .toList();
        } catch (InvalidSyntaxException e) {
            throw new AssertionError(e);
        }
    }

    private <S> @Nullable String claim(ServiceReference<S> provider, Function<S, String> name, boolean newcomer) {
        S service = context.getService(provider);
        try {
            return service == null ? null : name.apply(service);
        } catch (RuntimeException | LinkageError e) {
            if (newcomer) {
                throw new StartFailure(provider.getBundle(), e.toString());
            }
            return null;
        } finally {
            context.ungetService(provider);
        }
    }
}
