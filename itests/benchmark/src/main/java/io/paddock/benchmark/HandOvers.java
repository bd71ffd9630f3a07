package io.paddock.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.paddock.benchmark.bundle.Rivals;
import io.paddock.harness.Await;
import io.paddock.harness.Server;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.locks.InterProcessMutex;
import org.apache.zookeeper.data.Stat;

/**
 * Nine sessions, spread over the servers, that take one mutex or leadership and give it up at once. Both are fair, so
 * each turn is a hand-over. Whoever competes, the turns are counted from outside, by the children that the node has had.
 */
final class HandOvers {
    enum Recipe {
        LOCK("Contended lock", "2x"),
        ELECTION("Election", "level");

        private final String title;
        private final String targetOfService;

        Recipe(String title, String targetOfService) {
            this.title = title;
            this.targetOfService = targetOfService;
        }
    }

    private static final int RIVALS = 9;

    /** The recipes' code is cold, and has few turns a second to warm it. */
    private static final int WARM_UP_FACTOR = 2;

    private static final String COMPONENT = """
            <scr:component xmlns:scr="http://www.osgi.org/xmlns/scr/v1.4.0" name="rivals" init="2" deactivate="stop">
              <implementation class="%s"/>
              <property name="recipe" value="%s"/>
              <property name="path" value="%s"/>
              <property name="count" value="%d"/>
              <reference name="recipes" interface="io.paddock.api.recipes.Recipes" parameter="0"/>
            </scr:component>
            """;

    private final Run run;
    private final Recipe recipe;
    private final String path;

    HandOvers(Run run, Recipe recipe) throws IOException {
        this.run = run;
        this.recipe = recipe;
        path = run.newParent();
        run.driver().endSessions();
    }

    void measure() throws IOException {
        Row curator = Row.rate(recipe.title + " hand-overs, Curator");
        var service = new Row(
                recipe.title + " hand-overs, the recipe service against Curator on ZooKeeper",
                Unit.PER_SECOND,
                recipe.targetOfService,
                recipe.targetOfService);
        try (CuratorFramework observer = JavaClients.connect(run.site(), 1).get(0)) {
            double rate = ofCurator(observer);
            run.figures().add(curator, rate);
            run.figures().add(service, run.site().contender == Contender.PADDOCK ? ofTheService(observer) : rate);
        }
    }

    /** Hand-overs a second among Curator clients in this process. */
    private double ofCurator(CuratorFramework observer) {
        List<CuratorFramework> clients = JavaClients.connect(run.site(), RIVALS);
        List<Thread> rivals = clients.stream()
                .map(client -> new Thread(() -> compete(client)))
                .toList();
        try {
            rivals.forEach(Thread::start);
            return rate(observer);
        } finally {
            rivals.forEach(Thread::interrupt);
            JavaClients.close(clients);
        }
    }

    /** Hand-overs a second among users of the recipe service, inside the servers. */
    private double ofTheService(CuratorFramework observer) throws IOException {
        awaitRivals(observer, 0);
        List<Server> servers = run.site().servers;
        var deployed = new ArrayList<Path>();
        try {
            for (int i = 0; i < servers.size(); i++) {
                Path draft = servers.get(i).configFile().resolveSibling("rivals.jar");
                writeBundle(draft, (RIVALS + servers.size() - 1 - i) / servers.size());
                Path folder = Files.createDirectories(servers.get(i).dataDir().resolve("paddock/deploy"));
                deployed.add(Files.move(draft, folder.resolve("rivals.jar")));
            }
            return rate(observer);
        } finally {
            for (Path bundle : deployed) {
                Files.delete(bundle);
            }
            awaitRivals(observer, 0);
        }
    }

    private void compete(CuratorFramework client) {
        var mutex = new InterProcessMutex(client, path);
        try {
            while (true) {
                if (recipe == Recipe.LOCK) {
                    mutex.acquire();
                    mutex.release();
                } else {
                    try (var latch = new LeaderLatch(client, path)) {
                        latch.start();
                        latch.await();
                    }
                }
            }
        } catch (Exception stopped) {
            // If that was early, the measurement misses this rival and fails.
        }
    }

    private double rate(CuratorFramework observer) {
        awaitRivals(observer, RIVALS);
        Await.pause(run.duration().multipliedBy(WARM_UP_FACTOR));
        double rate = run.rise(() -> releases(observer));
        awaitRivals(observer, RIVALS);
        return rate;
    }

    private void awaitRivals(CuratorFramework observer, int count) {
        Await.until(count + " rivals in the queue", () -> stat(observer).getNumChildren() == count);
    }

    /** A child counts in {@code cversion} once as it comes and once as it goes. */
    private long releases(CuratorFramework observer) {
        Stat queue = stat(observer);
        return ((long) queue.getCversion() - queue.getNumChildren()) / 2;
    }

    private Stat stat(CuratorFramework observer) {
        return Await.value(
                "the queue", () -> Optional.ofNullable(observer.checkExists().forPath(path)));
    }

    private void writeBundle(Path file, int rivals) throws IOException {
        var manifest = new Manifest();
        Map.of(
                        "Manifest-Version", "1.0",
                        "Bundle-ManifestVersion", "2",
                        "Bundle-SymbolicName", "benchmark.rivals",
                        "Import-Package", "io.paddock.api,io.paddock.api.recipes",
                        "Service-Component", "rivals.xml")
                .forEach(manifest.getMainAttributes()::putValue);
        try (var jar = new JarOutputStream(Files.newOutputStream(file), manifest)) {
            for (Class<?> type : Rivals.class.getNestMembers()) {
                String code = type.getName().replace('.', '/') + ".class";
                jar.putNextEntry(new JarEntry(code));
                try (InputStream in = requireNonNull(type.getResourceAsStream("/" + code))) {
                    in.transferTo(jar);
                }
            }
            jar.putNextEntry(new JarEntry("rivals.xml"));
            jar.write(COMPONENT
                    .formatted(Rivals.class.getName(), recipe, path, rivals)
                    .getBytes(UTF_8));
        }
    }
}
