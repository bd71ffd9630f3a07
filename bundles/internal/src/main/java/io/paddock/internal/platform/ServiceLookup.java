package io.paddock.internal.platform;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.BundleContext;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;

/**
 * Finds services at the moment they are wanted, so that none is loaded earlier. The framework forgets a use when its
 * service is unregistered, so this pins no replaced bundle. Lists begin with the highest ranking.
 */
public record ServiceLookup(BundleContext bundle) {
    public <T> List<T> all(Class<T> type) {
        return all(type, null);
    }

    /** {@code filter} is on the services' properties, in OSGi's syntax. */
    public <T> List<T> all(Class<T> type, @Nullable String filter) {
        return references(type, filter).stream()
                .flatMap(reference -> get(reference).stream())
                .toList();
    }

    public <T> List<ServiceReference<T>> references(Class<T> type, @Nullable String filter) {
        try {
            return bundle.getServiceReferences(type, filter).stream()
                    .sorted(Collections.reverseOrder())
                    .toList();
        } catch (InvalidSyntaxException malformed) {
            throw new IllegalArgumentException(malformed);
        }
    }

    /** Empty if the service has gone meanwhile, or its component failed to start. */
    public <T> Optional<T> get(ServiceReference<T> reference) {
        return Optional.ofNullable(bundle.getService(reference));
    }
}
