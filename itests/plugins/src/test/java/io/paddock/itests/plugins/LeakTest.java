package io.paddock.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Programs;
import io.paddock.itests.support.Servers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Updates bundles on one member of an ensemble, each {@code -Dupdates} times, and counts what its JVM holds on to. */
@EnabledOnOs(value = OS.LINUX, disabledReason = "Descriptors are counted in /proc")
class LeakTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final int UPDATES = Integer.getInteger("updates", 2);
    /** Compiler and login threads come and go with demand. A leaked login thread would keep an edition loaded. */
    private static final Pattern THREAD = Pattern.compile("(?m)^\"(?!C\\d Compiler|paddock-auth)([^\"]*)\" #");

    private static Server server;
    private final DropIns dropIns = new DropIns();

    private record Holdings(int editions, List<String> threads, long descriptors) {
        boolean isWithin(Holdings limit) {
            return editions <= limit.editions
                    && threads.size() <= limit.threads.size()
                    && descriptors <= limit.descriptors;
        }

        @Override
        public String toString() {
            return editions + " editions loaded, " + threads.size() + " threads, " + descriptors + " descriptors";
        }
    }

    @BeforeAll
    static void start() {
        // Without the flag, a soft reference would keep a class loader for as long as memory lasts.
        server = SERVERS.start(Servers.steadyEnsemble().jvmFlags("-XX:SoftRefLRUPolicyMSPerMB=0"))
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
        Holdings before = holdings(modules);
        for (int i = 0; i < UPDATES; i++) {
            update(2 + i, modules);
        }
        var last = new AtomicReference<>(before);
        try {
            Await.until("no more than " + before + " " + before.threads(), () -> {
                last.set(holdings(modules));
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
        try (Client session = Client.on(server.awaitServing()).as(Writer.SCHEME, Writer.CREDENTIALS)) {
            assertThat(session.mayWrite(session.createGuarded("/digest-", "auth", "")))
                    .isTrue();
            assertThat(session.mayRead(session.createGuarded("/ip-", "ip", "127.0.0.1")))
                    .isTrue();
            session.create(session.create("/box-", CreateMode.PERSISTENT_SEQUENTIAL) + "/box", CreateMode.CONTAINER);
        }
    }

    private static Holdings holdings(String... modules) throws Exception {
        String report = Programs.jcmd(server, "GC.run", "VM.classloaders show-classes", "Thread.print");
        int loaders = Stream.of(modules)
                .mapToInt(module -> editionsOf(module, report))
                .sum();
        List<String> threads = THREAD.matcher(report)
                .results()
                .map(thread -> thread.group(1))
                .sorted()
                .toList();
        return new Holdings(loaders, threads, server.descriptors());
    }

    /** Other bundles get their class loaders when they are first used, so the number of all loaders would rise by itself. */
    private static int editionsOf(String module, String report) {
        String name = Pattern.quote(Plugin.SHIPPED + module.replace('-', '.') + ".");
        return Collections.max(Pattern.compile("(?m) (" + name + "[\\w.]+)$")
                .matcher(report)
                .results()
                .collect(Collectors.toMap(loaded -> loaded.group(1), loaded -> 1, Integer::sum))
                .values());
    }
}
