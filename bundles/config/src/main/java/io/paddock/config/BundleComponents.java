package io.paddock.config;

import io.paddock.api.platform.SettingsCheck;
import io.paddock.internal.platform.ChangeRefusedException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;
import org.osgi.service.cm.ConfigurationListener;

/** Finds declarations in the framework's bundles, and delivers through Configuration Admin. */
final class BundleComponents implements Components {
    /** The framework property in which Karaf names its folder of settings. */
    static final String KARAF_SETTINGS = "karaf.etc";

    private static final String ANY_BUNDLE = "?";
    private static final String MARKER = "paddock.delivered";

    private final BundleContext context;
    private final ConfigurationAdmin admin;
    private final Supplier<List<SettingsCheck<?>>> checks;
    private final Map<Revision, List<Declaration>> declared = new HashMap<>();
    private final Map<String, Map<String, Object>> delivered = new HashMap<>();

    private record Revision(long bundle, long modified) {
        Revision(Bundle bundle) {
            this(bundle.getBundleId(), bundle.getLastModified());
        }
    }

    BundleComponents(BundleContext context, ConfigurationAdmin admin, Supplier<List<SettingsCheck<?>>> checks) {
        this.context = context;
        this.admin = admin;
        this.checks = checks;
    }

    /** Karaf keeps configurations on disk, and a component must not start with those of the last run. */
    void forgetEarlierRun() throws IOException, InvalidSyntaxException {
        Configuration[] kept = admin.listConfigurations("(service.pid=paddock.*)");
        for (Configuration configuration : kept == null ? new Configuration[0] : kept) {
            configuration.delete();
        }
    }

    @Override
    public List<Declaration> declarations() {
        var byPid = new LinkedHashMap<String, Declaration>();
        Bundle[] bundles = context.getBundles();
        declared.keySet().retainAll(Arrays.stream(bundles).map(Revision::new).toList());
        for (Bundle bundle : bundles) {
            if (!takesOurSettings(bundle)) {
                continue;
            }
            // A bundle that is stopped for a moment keeps its keys, and with them the values that need a restart.
            if (isStarted(bundle) || declared.containsKey(new Revision(bundle))) {
                declared.computeIfAbsent(new Revision(bundle), unused -> read(bundle))
                        .forEach(declaration -> byPid.put(declaration.pid(), declaration));
            }
        }
        return List.copyOf(byPid.values());
    }

    /** In Karaf, other bundles have their settings from Karaf, and a delivery would replace those with defaults. */
    private boolean takesOurSettings(Bundle bundle) {
        return context.getProperty(KARAF_SETTINGS) == null
                || String.valueOf(bundle.getSymbolicName()).startsWith("io.paddock.");
    }

    private static boolean isStarted(Bundle bundle) {
        return (bundle.getState() & (Bundle.STARTING | Bundle.ACTIVE)) != 0;
    }

    private static List<Declaration> read(Bundle bundle) {
        var files = bundle.findEntries(Declaration.FOLDER, "*.xml", false);
        try {
            return files == null ? List.of() : Declaration.read(Collections.list(files));
        } catch (IOException e) {
            throw new ChangeRefusedException("Cannot read the keys of " + bundle + ": " + e.getMessage(), e);
        }
    }

    @Override
    public List<SettingsCheck<?>> checks() {
        return checks.get();
    }

    @Override
    public void deliver(Map<String, Map<String, Object>> configurations) {
        try {
            for (String pid : List.copyOf(delivered.keySet())) {
                if (!configurations.containsKey(pid)) {
                    admin.getConfiguration(pid, ANY_BUNDLE).delete();
                    delivered.remove(pid);
                }
            }
            for (var entry : configurations.entrySet()) {
                if (!same(delivered.get(entry.getKey()), entry.getValue())) {
                    admin.getConfiguration(entry.getKey(), ANY_BUNDLE)
                            .update(FrameworkUtil.asDictionary(entry.getValue()));
                    delivered.put(entry.getKey(), entry.getValue());
                }
            }
            awaitDelivery();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static boolean same(@Nullable Map<String, Object> before, Map<String, Object> after) {
        return before != null
                && before.keySet().equals(after.keySet())
                && after.keySet().stream().allMatch(key -> Objects.deepEquals(before.get(key), after.get(key)));
    }

    /** Configuration Admin sends its events in order, so one of our own comes after the components have had theirs. */
    private void awaitDelivery() throws IOException, InterruptedException {
        var arrived = new Semaphore(0);
        ConfigurationListener listener = event -> {
            if (event.getPid().equals(MARKER)) {
                arrived.release();
            }
        };
        var registration = context.registerService(ConfigurationListener.class, listener, null);
        try {
            Configuration marker = admin.getConfiguration(MARKER, ANY_BUNDLE);
            marker.update(FrameworkUtil.asDictionary(Map.of()));
            arrived.acquire();
        } finally {
            registration.unregister();
        }
    }
}
