package io.paddock.features;

import io.paddock.api.Printable;
import io.paddock.internal.platform.ChangeRefusedException;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.ServiceRegistration;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.hooks.resolver.ResolverHookFactory;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.BundleWire;
import org.osgi.framework.wiring.BundleWiring;
import org.osgi.framework.wiring.FrameworkWiring;

/** Resolves bundles as if some that are still installed were gone, so that a change can be taken back. */
final class Wiring implements ResolverHook, AutoCloseable {
    private static final Pattern MISSING_PACKAGE =
            Pattern.compile("osgi\\.wiring\\.package=([^)]+)\\)(?:\\(version>=([^)]+)\\))?");

    private final FrameworkWiring framework;
    private final List<Bundle> hidden;
    private final ServiceRegistration<ResolverHookFactory> registration;

    Wiring(BundleContext context, List<Bundle> hidden) {
        this.framework = context.getBundle(0).adapt(FrameworkWiring.class);
        this.hidden = hidden;
        registration = context.registerService(ResolverHookFactory.class, triggers -> this, null);
    }

    /** @throws ChangeRefusedException naming a bundle that cannot be resolved, and what it lacks */
    void resolve(List<Bundle> bundles) {
        if (bundles.isEmpty() || framework.resolveBundles(bundles)) {
            return;
        }
        for (Bundle bundle : bundles) {
            if (bundle.getState() == Bundle.INSTALLED) {
                throw new ChangeRefusedException(
                        Printable.of(bundle.getSymbolicName() + " cannot be resolved: " + whyUnresolved(bundle)));
            }
        }
    }

    /** The framework gives its reason only to whoever tries to start the bundle. */
    private static String whyUnresolved(Bundle bundle) {
        try {
            bundle.start(Bundle.START_TRANSIENT);
            return "the framework gave no reason";
        } catch (BundleException e) {
            String reason = String.valueOf(e.getMessage()).replaceFirst(" Unresolved requirements: .*", "");
            Matcher missing = MISSING_PACKAGE.matcher(reason);
            if (missing.find() && !reason.contains("caused by")) {
                return "no bundle exports the package " + missing.group(1)
                        + (missing.group(2) == null ? "" : " in a version that suits " + missing.group(2));
            }
            return reason;
        }
    }

    /** The other bundles that cannot do without the classes of {@code bundle}. */
    static List<Bundle> dependants(Bundle bundle) {
        BundleWiring wiring = bundle.adapt(BundleWiring.class);
        if (wiring == null) {
            return List.of();
        }
        return wiring.getProvidedWires(null).stream()
                .filter(Wiring::isMandatory)
                .map(wire -> wire.getRequirer().getBundle())
                .filter(other -> !other.equals(bundle) && other.getState() != Bundle.UNINSTALLED)
                .distinct()
                .toList();
    }

    /** Neither an optional import nor a dynamic one is. */
    private static boolean isMandatory(BundleWire wire) {
        return wire.getRequirement()
                .getDirectives()
                .getOrDefault(Constants.RESOLUTION_DIRECTIVE, Constants.RESOLUTION_MANDATORY)
                .equals(Constants.RESOLUTION_MANDATORY);
    }

    /** Restarts the bundles that use the classes of a hidden one, with those of its successor, and returns them. */
    List<Bundle> rewire() {
        List<Bundle> used = hidden.stream()
                .filter(bundle -> !hidden.containsAll(dependants(bundle)))
                .toList();
        if (used.isEmpty()) {
            return List.of();
        }
        List<Bundle> users = framework.getDependencyClosure(used).stream()
                .filter(bundle -> !hidden.contains(bundle) && bundle.getState() == Bundle.ACTIVE)
                .toList();
        var refreshed = new CompletableFuture<FrameworkEvent>();
        framework.refreshBundles(used, refreshed::complete);
        refreshed.join();
        return users;
    }

    @Override
    public void filterResolvable(Collection<BundleRevision> candidates) {}

    @Override
    public void filterSingletonCollisions(BundleCapability singleton, Collection<BundleCapability> collisions) {
        collisions.removeIf(this::isHidden);
    }

    @Override
    public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> candidates) {
        candidates.removeIf(this::isHidden);
    }

    private boolean isHidden(BundleCapability capability) {
        return hidden.contains(capability.getRevision().getBundle());
    }

    @Override
    public void end() {}

    @Override
    public void close() {
        registration.unregister();
    }
}
