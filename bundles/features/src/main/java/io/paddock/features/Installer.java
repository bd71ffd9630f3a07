package io.paddock.features;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.config.routing.Routing;
import io.paddock.features.catalog.Artifact;
import io.paddock.internal.platform.ChangeRefusedException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.startlevel.BundleStartLevel;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes the framework from one layout to the next, or leaves it as it was. New bundles are resolved before anything
 * stops, and old ones stay installed until the new ones have proved to work.
 */
final class Installer {
    private static final Logger LOG = LoggerFactory.getLogger(Installer.class);

    private final BundleContext context;
    private final Routing routing;
    private final Probation probation;
    private final StartCheck startCheck;
    private final Claims claims;
    private @Nullable Layout current;
    private boolean serving;

    Installer(BundleContext context, Routing routing, Probation probation, StartCheck startCheck) {
        this.context = context;
        this.routing = routing;
        this.probation = probation;
        this.startCheck = startCheck;
        this.claims = new Claims(context);
    }

    List<Artifact> running() {
        return current == null ? List.of() : current.bundles();
    }

    /** Until now only drop-ins were on trial, and they stayed so: some start their work only with the server. */
    void nowServing() {
        serving = true;
        probation.end();
    }

    void requireHealthy(Artifact artifact) {
        startCheck.requireHealthy(context.getBundle(artifact.location()));
    }

    /** @param commit records the change once it works; if it throws, the change is taken back */
    void changeTo(Layout next, Runnable commit) {
        routing.exclusively(() -> {
            try {
                change(next, commit);
            } finally {
                if (serving) {
                    probation.end();
                }
            }
        });
    }

    private void change(Layout next, Runnable commit) {
        List<Artifact> arriving = next.bundles().stream()
                .filter(artifact -> context.getBundle(artifact.location()) == null)
                .toList();
        List<Artifact> leaving = current == null ? List.of() : current.without(next);
        List<Bundle> outgoing = bundlesOf(leaving);
        var incoming = new ArrayList<Bundle>();
        boolean disturbed = false;
        try (var wiring = new Wiring(context, outgoing)) {
            arriving.forEach(artifact -> incoming.add(install(artifact)));
            wiring.resolve(incoming);
            outgoing.forEach(bundle -> requireDispensable(bundle, outgoing, incoming));

            disturbed = !incoming.isEmpty() || !outgoing.isEmpty();
            probation.begin(incoming.stream()
                    .filter(bundle -> serving || bundle.getLocation().startsWith(DropIn.LOCATION))
                    .toList());
            List<Class<?>> vital = claims.vitalServices();
            stop(outgoing);
            var restarted = new ArrayList<Bundle>();
            Runnable startUp = () -> {
                restarted.addAll(wiring.rewire());
                restarted.forEach(Installer::start);
                startAll(arriving);
            };
            if (serving) {
                probation.blame(startUp);
            } else {
                startUp.run();
            }
            route(next);
            claims.requireUnique(incoming);
            Stream.concat(restarted.stream(), incoming.stream()).forEach(startCheck::requireHealthy);
            if (serving && !outgoing.isEmpty()) {
                claims.requireHolders();
                claims.requireStill(vital);
            }
            commit.run();
        } catch (RuntimeException e) {
            if (!disturbed) {
                uninstall(incoming);
                throw e;
            }
            takeBack(incoming, leaving);
            throw new RolledBackException(
                    e instanceof ChangeRefusedException ? String.valueOf(e.getMessage()) : e.toString(), e);
        }
        current = next;
        uninstall(outgoing);
    }

    private void route(Layout layout) {
        try {
            routing.route(layout.featureSettings(), layout.dropInSettings());
        } catch (ChangeRefusedException e) {
            throw new SettingsRefusal(e);
        }
    }

    private void requireDispensable(Bundle bundle, List<Bundle> outgoing, List<Bundle> incoming) {
        if (incoming.stream().anyMatch(successor -> successor.getSymbolicName().equals(bundle.getSymbolicName()))) {
            return;
        }
        if (serving) {
            claims.requireNoData(bundle);
        }
        for (Bundle dependant : Wiring.dependants(bundle)) {
            if (!outgoing.contains(dependant)) {
                throw new ChangeRefusedException(
                        Printable.of(dependant.getSymbolicName() + " needs " + bundle.getSymbolicName()));
            }
        }
    }

    private void takeBack(List<Bundle> incoming, List<Artifact> leaving) {
        try (var wiring = new Wiring(context, incoming)) {
            stop(incoming);
            wiring.rewire();
        }
        uninstall(incoming);
        Layout previous = current;
        if (previous != null) {
            try {
                route(previous);
                startAll(previous.bundles().stream()
                        .filter(artifact -> leaving.contains(artifact) || shouldRun(artifact))
                        .toList());
                bundlesOf(leaving).forEach(startCheck::requireHealthy);
            } catch (ChangeRefusedException e) {
                Probation.halt(Halt.FAILED, "A failed change could not be taken back: " + e.getMessage(), null);
            }
        }
    }

    /** Whether the rewiring left it stopped, which the framework remembers as a bundle that should run. */
    private boolean shouldRun(Artifact artifact) {
        Bundle bundle = context.getBundle(artifact.location());
        return bundle != null
                && bundle.getState() != Bundle.ACTIVE
                && bundle.adapt(BundleStartLevel.class).isPersistentlyStarted();
    }

    /** The shell's own commands can uninstall a bundle, so one may be missing. */
    private List<Bundle> bundlesOf(List<Artifact> artifacts) {
        return artifacts.stream()
                .flatMap(artifact -> Stream.ofNullable(context.getBundle(artifact.location())))
                .toList();
    }

    private Bundle install(Artifact artifact) {
        try {
            return artifact.install(context);
        } catch (BundleException | IOException e) {
            throw new ChangeRefusedException(
                    Printable.of("Cannot install " + artifact.name() + ": " + StartFailure.rootCause(e)), e);
        }
    }

    private void startAll(List<Artifact> artifacts) {
        bundlesOf(artifacts.stream().filter(Artifact::start).toList()).forEach(Installer::start);
    }

    private static void start(Bundle bundle) {
        try {
            bundle.start();
        } catch (BundleException e) {
            throw new StartFailure(bundle, StartFailure.rootCause(e));
        }
    }

    private static void stop(List<Bundle> bundles) {
        for (int i = bundles.size() - 1; i >= 0; i--) {
            Bundle bundle = bundles.get(i);
            try {
                if (bundle.getHeaders("").get(Constants.FRAGMENT_HOST) == null) {
                    bundle.stop();
                }
            } catch (BundleException e) {
                LOG.warn("{} did not stop cleanly", Printable.of(bundle.getSymbolicName()), e);
            }
        }
    }

    private static void uninstall(List<Bundle> bundles) {
        for (Bundle bundle : bundles) {
            try {
                bundle.uninstall();
            } catch (BundleException e) {
                LOG.warn("Cannot uninstall {}", Printable.of(bundle.getSymbolicName()), e);
            }
        }
    }
}
