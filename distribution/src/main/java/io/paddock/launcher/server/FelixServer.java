package io.paddock.launcher.server;

import io.paddock.api.platform.Halt;
import io.paddock.config.routing.ServerFolder;
import io.paddock.features.catalog.Artifact;
import io.paddock.features.catalog.Catalog;
import io.paddock.features.catalog.Feature;
import io.paddock.features.catalog.Installation;
import io.paddock.internal.platform.Features;
import io.paddock.launcher.command.Failure;
import io.paddock.launcher.command.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.AllServiceListener;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceEvent;
import org.osgi.framework.launch.Framework;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One server's framework. It starts the platform's bundles, and those install the rest. */
public final class FelixServer implements AutoCloseable {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(30);

    private final Installation installation;
    private final CompletableFuture<?> logging;
    private final CompletableFuture<List<Artifact>> platform;
    private final Framework framework;
    private boolean closed;

    public FelixServer(Home home, Path settings, ServerFolder folder) {
        installation = Installation.at(home.path());
        // Three things that each take a while and need no other.
        platform = CompletableFuture.supplyAsync(() -> platformBundles(installation));
        logging = CompletableFuture.runAsync(LoggerFactory::getILoggerFactory);
        framework = new FrameworkFactory().newFramework(FrameworkSettings.of(home, settings, folder));
    }

    /** {@code whenUp} runs later, once the data is recovered and the ports are open. */
    public synchronized void start(Runnable whenUp) throws IOException {
        if (closed) {
            return;
        }
        try {
            framework.start();
            AllServiceListener listener = event -> {
                if (event.getType() == ServiceEvent.REGISTERED) {
                    whenUp.run();
                }
            };
            // The platform offers this service last.
            framework.getBundleContext().addServiceListener(listener, "(objectClass=" + Features.class.getName() + ")");
            var bundles = new ArrayList<Bundle>();
            for (Artifact artifact : platform.join()) {
                bundles.add(artifact.install(framework.getBundleContext()));
            }
            logging.join();
            for (Bundle bundle : bundles) {
                bundle.start();
            }
            if (framework.getBundleContext().getAllServiceReferences(Halt.class.getName(), null) == null) {
                throw new Failure(Halt.FAILED, "The platform did not start. The log says why");
            }
        } catch (BundleException | InvalidSyntaxException | CompletionException e) {
            throw new Failure(
                    Halt.FAILED, "The installation in " + installation.home() + " is damaged: " + e.getMessage());
        }
    }

    private static List<Artifact> platformBundles(Installation installation) {
        List<Feature> features =
                new Catalog(List.of(installation.features())).closure(List.of(Catalog.PLATFORM), Set.of());
        return Catalog.bundles(features).stream()
                .map(entry -> Artifact.of(entry, installation))
                .toList();
    }

    public void awaitStop() throws InterruptedException {
        framework.waitForStop(0);
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        Logger log = LoggerFactory.getLogger(FelixServer.class);
        try {
            framework.stop();
            if (framework.waitForStop(STOP_LIMIT.toMillis()).getType() == FrameworkEvent.WAIT_TIMEDOUT) {
                log.error("Paddock did not stop within {} s, and ends as it is", STOP_LIMIT.toSeconds());
                Runtime.getRuntime().halt(Halt.FAILED);
            }
            log.info("Paddock has stopped");
        } catch (BundleException e) {
            log.error("Paddock did not stop cleanly", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
