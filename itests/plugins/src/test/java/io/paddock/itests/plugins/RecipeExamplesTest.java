package io.paddock.itests.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Repository;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Programs;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The examples of docs/recipes.md, built from the archive and run together on three servers. */
@Tag("long")
class RecipeExamplesTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final String ELECTION = "/elections/scheduler";

    @TempDir
    Path work;

    private final List<Process> processes = new ArrayList<>();
    private final List<Output> caches = new ArrayList<>();
    private final List<Output> jobs = new ArrayList<>();
    private final List<Output> schedulers = new ArrayList<>();
    private Cluster cluster;

    /** What a server or a program has printed. */
    private interface Output {
        String text() throws IOException;

        default boolean leads() throws IOException {
            String text = text();
            // A server that was killed never said that it stepped down, but it says this when it starts again.
            int restarted = text.lastIndexOf("Drop-ins go in");
            return text.lastIndexOf("Elected as the scheduler")
                    > Math.max(restarted, text.lastIndexOf("Stepped down as the scheduler"));
        }

        default long reports() throws IOException {
            return text().lines()
                    .filter(line -> line.contains("Finished the report"))
                    .count();
        }
    }

    @AfterEach
    void stop() {
        processes.forEach(Process::destroyForcibly);
    }

    @Test
    void allCarryOnThroughALeaderKillAndAnExpiry() throws Exception {
        var bundle = new Plugin("recipes-bundle", Files.readAllBytes(build("recipes-bundle")));
        Path programs = build("recipes-curator");
        cluster = SERVERS.own(Servers.steadyEnsemble().create());
        for (Server server : cluster.servers()) {
            DropIns.place(server, bundle);
            List.of(caches, jobs, schedulers).forEach(outputs -> outputs.add(server::log));
        }
        cluster.startAll();
        caches.add(start(programs, "ConfigCentre"));
        jobs.add(start(programs, "LockedJob"));
        schedulers.add(start(programs, "Scheduler"));
        awaitAllAtWork("first");

        Server killed = cluster.leader().kill();
        cluster.leader();
        killed.start().awaitServing();
        awaitAllAtWork("second");

        Server server = cluster.leader();
        for (String session : shell(server, "session:list").lines().skip(1).toList()) {
            shell(server, "session:kill " + session.split(" ", 2)[0]);
        }
        awaitAllAtWork("third");
        for (Output program : List.of(caches.get(3), jobs.get(3), schedulers.get(3))) {
            assertThat(program.text()).contains("The connection is LOST");
        }

        for (Server each : cluster.servers()) {
            new DropIns().withdraw(each, bundle);
        }
        Await.until("Curator to lead", schedulers.get(3)::leads);
        assertThat(cluster.servers()).allSatisfy(each -> assertThat(each.log()).doesNotContain("ERROR"));
    }

    /** Every cache sees a new setting, every job gets a turn, all four stand, and one leads. */
    private void awaitAllAtWork(String setting) throws Exception {
        try (var session = Client.on(cluster.leader())) {
            if (session.stat("/config") == null) {
                session.create("/config", CreateMode.PERSISTENT);
            }
            session.zk().setData("/config", setting.getBytes(UTF_8), -1);
            for (Output cache : caches) {
                Await.until("the setting " + setting, () -> cache.text().contains("/config = " + setting));
            }
            for (Output job : jobs) {
                long before = job.reports();
                Await.until("another report", () -> job.reports() > before);
            }
            Await.until(
                    "four candidates",
                    () -> session.zk().getChildren(ELECTION, false).size() == 4);
        }
        Await.until("one leader", () -> leaders() == 1);
    }

    private int leaders() throws IOException {
        int leaders = 0;
        for (Output scheduler : schedulers) {
            leaders += scheduler.leads() ? 1 : 0;
        }
        return leaders;
    }

    private Path build(String example) throws Exception {
        return Examples.build(Examples.unpack(Files.createDirectory(work.resolve(example))), example);
    }

    private Output start(Path jar, String program) throws IOException {
        Path output = work.resolve(program + ".txt");
        processes.add(new ProcessBuilder(
                        Programs.JDK.resolve("bin/java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        jar + ":" + jar.resolveSibling("dependency/*"),
                        "com.example.curator." + program,
                        cluster.connectString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start());
        return () -> Files.readString(output);
    }

    private String shell(Server server, String command) throws Exception {
        return Programs.run(
                work,
                Map.of("JAVA_HOME", Programs.JDK.toString()),
                Repository.DISTRIBUTION.resolve("bin/paddock"),
                "shell",
                "--config",
                server.configFile(),
                command);
    }
}
