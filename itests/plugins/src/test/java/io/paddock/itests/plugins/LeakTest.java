package io.paddock.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Updates bundles on one member of an ensemble, each {@code -Dupdates} times, and counts what its JVM holds on to. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Descriptors are counted in /proc")
class LeakTest {
    @RegisterExtension
    static final Clusters CLUSTERS = new Clusters();

    private static final int UPDATES = Integer.getInteger("updates", 2);
    private static final Pattern LOADERS = Pattern.compile("(\\d+) +\\d+ +\\S+\\$BundleClassLoader\\s");
    /** Compiler and login threads come and go with demand. A leaked login thread would show as a class loader. */
    private static final Pattern THREAD = Pattern.compile("(?m)^\"(?!C\\d Compiler|paddock-auth)([^\"]*)\" #");

    private static Server server;
    private final DropIns dropIns = new DropIns();

    @TempDir
    Path scratch;

    private record Holdings(int classLoaders, List<String> threads, long descriptors) {
        boolean isWithin(Holdings limit) {
            return classLoaders <= limit.classLoaders
                    && threads.size() <= limit.threads.size()
                    && descriptors <= limit.descriptors;
        }

        @Override
        public String toString() {
            return classLoaders + " class loaders, " + threads.size() + " threads, " + descriptors + " descriptors";
        }
    }

    @BeforeAll
    static void start() {
        // Without the flag, a soft reference would keep a class loader for as long as memory lasts.
        server = CLUSTERS.own(Clusters.plan()
                        .voters(3)
                        .jvmFlags("-XX:SoftRefLRUPolicyMSPerMB=0")
                        .start())
                .leader();
    }

    @Test
    void schemesAndReapers() throws Exception {
        updateWithoutLeaks("auth-digest", "auth-ip", "reaper-container", "reaper-ttl");
    }

    @Test
    void storage() throws Exception {
        updateWithoutLeaks("storage-file");
    }

    @Test
    void quorum() throws Exception {
        updateWithoutLeaks("quorum-zab");
    }

    @Test
    void transport() throws Exception {
        updateWithoutLeaks("transport-netty");
    }

    @Test
    void server() throws Exception {
        updateWithoutLeaks("server");
    }

    @Test
    void journal() throws Exception {
        updateWithoutLeaks("journal");
    }

    private void updateWithoutLeaks(String... modules) throws Exception {
        update(1, modules);
        Holdings before = holdings();
        for (int i = 0; i < UPDATES; i++) {
            update(2 + i, modules);
        }
        var last = new AtomicReference<>(before);
        try {
            Await.until("no more than " + before + " " + before.threads(), () -> {
                last.set(holdings());
                return last.get().isWithin(before);
            });
        } finally {
            System.out.println(UPDATES + " updates of " + List.of(modules) + ": from " + before + " to " + last);
        }
    }

    /** Each edition is put to work, since only work starts threads and fills thread locals. */
    private void update(int edition, String... modules) throws Exception {
        var plugins = new ArrayList<Plugin>();
        for (String module : modules) {
            plugins.add(Plugin.shipped(module).edition(edition));
        }
        dropIns.deployAll(server, plugins);
        try (Session session = new Session(server.awaitServing()).as(Writer.SCHEME, Writer.CREDENTIALS)) {
            assertThat(session.mayWrite(session.createGuarded("/digest-", "auth", "")))
                    .isTrue();
            assertThat(session.mayRead(session.createGuarded("/ip-", "ip", "127.0.0.1")))
                    .isTrue();
            session.create(session.create("/box-", CreateMode.PERSISTENT_SEQUENTIAL) + "/box", CreateMode.CONTAINER);
        }
    }

    private Holdings holdings() throws Exception {
        // The histogram collects the garbage first.
        Path commands = Files.writeString(scratch.resolve("commands"), "GC.class_histogram\nThread.print\n");
        String report = Programs.run(
                scratch,
                Map.of(),
                Programs.JDK.resolve("bin/jcmd"),
                "-J-XX:TieredStopAtLevel=1",
                server.pid(),
                "-f",
                commands);
        int loaders = Integer.parseInt(
                LOADERS.matcher(report).results().findFirst().orElseThrow().group(1));
        List<String> threads = THREAD.matcher(report)
                .results()
                .map(thread -> thread.group(1))
                .sorted()
                .toList();
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + server.pid() + "/fd"))) {
            return new Holdings(loaders, threads, descriptors.count());
        }
    }
}
