package io.paddock.itests.plugins;

import io.paddock.drill.Probe;
import io.paddock.harness.Await;
import io.paddock.harness.Server;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.FrameworkEvent;
import org.osgi.framework.startlevel.FrameworkStartLevel;

/**
 * Runs one member of an ensemble in a framework that is not Paddock's own, and changes it through the OSGi API. The
 * other members are processes.
 */
public final class HostedMember implements Operator, AutoCloseable {
    /** Below the bundle that reads the settings. The framework must start here, so that nothing serves yet. */
    public static final int IDLE_LEVEL = 30;

    private static final int SERVING_LEVEL = 100;

    private final BundleContext context;
    private final Server hosted;
    private final Path settings;
    private final DropIns others = new DropIns();

    /** Ends the process of {@code hosted}, and takes over its settings, data and ports. */
    public HostedMember(BundleContext context, Server hosted) throws Exception {
        this.context = context;
        this.hosted = hosted.kill();
        settings = Files.copy(hosted.configFile(), Path.of(context.getProperty("karaf.etc"), "paddock.cfg"));
        deploy(hosted, Changes.firstStore(hosted));
        moveTo(SERVING_LEVEL);
        Await.until(
                "the hosted member to serve",
                () -> Probe.status(hosted.address()).containsKey("Mode"));
    }

    @Override
    public void deploy(Server server, Plugin plugin) throws Exception {
        if (!server.equals(hosted)) {
            others.deploy(server, plugin);
            return;
        }
        var jar = new ByteArrayInputStream(plugin.jar());
        Optional<Bundle> installed = find(plugin);
        if (installed.isPresent()) {
            installed.get().update(jar);
        } else {
            context.installBundle(plugin.symbolicName(), jar).start();
        }
    }

    @Override
    public void withdraw(Server server, Plugin plugin) throws Exception {
        if (!server.equals(hosted)) {
            others.withdraw(server, plugin);
        } else if (plugin.symbolicName().startsWith(Plugin.SHIPPED)) {
            deploy(
                    server,
                    Plugin.shipped(plugin.symbolicName()
                            .substring(Plugin.SHIPPED.length())
                            .replace('.', '-')));
        } else {
            find(plugin).orElseThrow().uninstall();
        }
    }

    @Override
    public Path settingsFile(Server server) {
        return server.equals(hosted) ? settings : others.settingsFile(server);
    }

    @Override
    public void close() {
        moveTo(IDLE_LEVEL);
    }

    private Optional<Bundle> find(Plugin plugin) {
        return Stream.of(context.getBundles())
                .filter(bundle -> plugin.symbolicName().equals(bundle.getSymbolicName()))
                .findFirst();
    }

    private void moveTo(int level) {
        var reached = new CompletableFuture<FrameworkEvent>();
        context.getBundle(0).adapt(FrameworkStartLevel.class).setStartLevel(level, reached::complete);
        reached.join();
    }
}
