package io.paddock.admin;

import io.paddock.admin.http.Services;
import io.paddock.api.http.HttpHandler;
import io.paddock.internal.platform.ServiceLookup;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.ServiceReference;

/** The framework's services, as the pages see them. */
record Registry(ServiceLookup lookup) implements Services {
    @Override
    public <T> List<T> all(Class<T> type, @Nullable String filter) {
        return lookup.all(type, filter);
    }

    @Override
    public Map<String, Supplier<Optional<HttpHandler>>> handlers() {
        Map<String, Supplier<Optional<HttpHandler>>> byPrefix = new HashMap<>();
        for (ServiceReference<HttpHandler> reference : lookup.references(HttpHandler.class, null)) {
            if (reference.getProperty(HttpHandler.PREFIX) instanceof String prefix) {
                byPrefix.putIfAbsent(prefix, () -> lookup.get(reference));
            }
        }
        return byPrefix;
    }
}
