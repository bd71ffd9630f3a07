package io.paddock.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.osgi.framework.BundleContext;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.ServiceRegistration;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationEvent;
import org.osgi.service.cm.ConfigurationListener;

class BundleComponentsTest {
    private final List<ConfigurationListener> listeners = new ArrayList<>();
    private final List<String> updated = new ArrayList<>();
    private boolean diskFull;

    private interface Answer {
        @Nullable
        Object to(Object[] arguments) throws IOException;
    }

    @Test
    void whatCouldNotBeDeliveredIsDeliveredNextTimeAndThenNoMore() {
        BundleContext context = fake(BundleContext.class, arguments -> {
            listeners.add((ConfigurationListener) arguments[1]);
            return fake(ServiceRegistration.class, none -> null);
        });
        ConfigurationAdmin admin = fake(
                ConfigurationAdmin.class,
                arguments -> fake(Configuration.class, properties -> update((String) arguments[0])));
        var components = new BundleComponents(context, admin, List::of);
        Map<String, Map<String, Object>> settings = Map.of("paddock.server", Map.of("skipACL", false));

        diskFull = true;
        assertThatThrownBy(() -> components.deliver(settings)).isInstanceOf(UncheckedIOException.class);
        diskFull = false;
        components.deliver(settings);
        components.deliver(settings);

        assertThat(updated).containsOnlyOnce("paddock.server");
    }

    @SuppressWarnings("unchecked")
    private boolean update(String pid) throws IOException {
        if (diskFull) {
            throw new IOException("No space left on device");
        }
        var event = new ConfigurationEvent(
                fake(ServiceReference.class, none -> null), ConfigurationEvent.CM_UPDATED, null, pid);
        listeners.forEach(listener -> listener.configurationEvent(event));
        return updated.add(pid);
    }

    private static <T> T fake(Class<T> type, Answer answer) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (self, method, arguments) -> answer.to(arguments)));
    }
}
