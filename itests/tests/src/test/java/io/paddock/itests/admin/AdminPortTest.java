package io.paddock.itests.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.drill.Ports;
import io.paddock.harness.Await;
import io.paddock.harness.Repository;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Launcher;
import io.paddock.itests.support.Programs;
import io.paddock.itests.support.Programs.Result;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One server, as an operator's tools see it. */
class AdminPortTest {
    private static final String SUPER = "digest super:secret";
    private static final Path RULES = Repository.DISTRIBUTION.resolve("config/prometheus-alerts.yml");

    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static Server server;

    @TempDir
    static Path scratch;

    @BeforeAll
    static void startServer() throws Exception {
        server = SERVERS.start(Servers.plan()
                        .set("standaloneEnabled", "false")
                        .set("reconfigEnabled", "true")
                        .set("enforceQuota", "true")
                        .set("audit.enable", "true")
                        .jvmFlags("-Dzookeeper.DigestAuthenticationProvider.superDigest="
                                + DigestAuthenticationProvider.generateDigest("super:secret")))
                .server(1);
        Client owner = SERVERS.connect(server).as("digest", "ada:secret");
        owner.zk().create("/private", null, ZooDefs.Ids.CREATOR_ALL_ACL, CreateMode.PERSISTENT);
        owner.create("/private/hidden-name", CreateMode.EPHEMERAL);
        owner.zk().exists("/private/hidden-name", true);
        owner.zk().exists("/public-name", true);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dump", "watches", "watches_by_path"})
    void pathsAreShownOnlyToThoseWhoMayListThem(String command) throws IOException {
        assertThat(Http.get(server, "/commands/" + command).text())
                .doesNotContain("hidden-name")
                .contains("\"error\" : null");
        assertThat(Http.get(server, "/commands/" + command, "digest ada:secret").text())
                .contains("/private/hidden-name");
        assertThat(Http.get(server, "/commands/" + command, "nosuch scheme").status())
                .isEqualTo(401);
    }

    @Test
    void aChangeNeedsCredentialsThatAdministerTheRootAndIsAudited() throws Exception {
        assertThat(Http.get(server, "/commands/srst").status()).isEqualTo(401);
        Client admin = SERVERS.connect(server).as("digest", "super:secret");
        admin.zk().setACL("/", Arrays.asList(new ACL(ZooDefs.Perms.READ, new Id("world", "anyone"))), -1);
        try {
            assertThat(Http.get(server, "/commands/srst", "digest eve:guess").status())
                    .isEqualTo(403);
            assertThat(Mntr.of(server).get("cnt_updatelatency")).isNotEqualTo("0");
            assertThat(Http.get(server, "/commands/srst", SUPER).status()).isEqualTo(200);
            assertThat(Mntr.of(server)).containsEntry("cnt_updatelatency", "0");
        } finally {
            admin.zk().setACL("/", ZooDefs.Ids.OPEN_ACL_UNSAFE, -1);
        }
        Await.until(
                "both attempts to be audited", () -> audit().contains("operation=admin stat_reset\tresult=success"));
        assertThat(audit())
                .containsPattern("eve.*operation=admin stat_reset\tresult=failure")
                .doesNotContain("guess");
    }

    private static String audit() throws IOException {
        var text = new StringBuilder(server.log());
        try (Stream<Path> files = Files.walk(server.dataDir())) {
            for (Path file : files.filter(path -> path.toString().matches(".*audit.*\\.log"))
                    .toList()) {
                text.append(Files.readString(file));
            }
        }
        return text.toString();
    }

    @Test
    void aSnapshotNeedsEveryNodeIsRationedAndCanBeRestored(@TempDir Path folder) throws Exception {
        assertThat(Http.get(server, "/commands/snapshot", "digest eve:guess").status())
                .isEqualTo(403);
        Http snapshot = Http.get(server, "/commands/snapshot?streaming=true", SUPER);
        assertThat(snapshot.headers().get("snapshot_size")).containsExactly(Integer.toString(snapshot.bytes().length));
        assertThat(Http.get(server, "/commands/snapshot", SUPER).status()).isEqualTo(429);
        assertThat(Http.get(server, "/commands/restore", SUPER).status()).isEqualTo(503);

        Path file = Files.write(folder.resolve("backup"), snapshot.bytes());
        Path settings =
                Files.writeString(folder.resolve("zoo.cfg"), "dataDir=" + folder.resolve("data") + "\nclientPort=0\n");
        Result restore = Programs.run(Launcher.command("restore", file.toString(), settings.toString()));
        assertThat(restore.output())
                .contains(snapshot.headers().get("last_zxid").get(0));
        assertThat(restore.status()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"sysp", "icfg", "envi", "conf"})
    void noCommandShowsASecret(String command) throws Exception {
        assertThat(Http.get(server, "/commands/" + command).text())
                .contains("\"error\" : null")
                .doesNotContain(DigestAuthenticationProvider.generateDigest("super:secret"));
    }

    @Test
    void theStockCommandLineWorksWithQuotasAndReconfig() throws Exception {
        try (var ports = new Ports()) {
            String observer = "server.7=127.0.0.1:%d:%d:observer;127.0.0.1:%d"
                    .formatted(ports.next(), ports.next(), ports.next());
            String script = String.join(
                    "\n",
                    "create /cli one",
                    "set /cli two",
                    "get -s /cli",
                    "setquota -N 2 /cli",
                    "create /cli/a",
                    "create /cli/b",
                    "listquota /cli",
                    "delquota /cli",
                    "create -s /cli/c",
                    "ls -R /cli",
                    "getAllChildrenNumber /cli",
                    "setAcl /cli world:anyone:rda",
                    "getAcl /cli",
                    "deleteall /cli",
                    "stat /cli",
                    "addauth digest super:secret",
                    "whoami",
                    "reconfig -add " + observer,
                    "config -c",
                    "reconfig -remove 7",
                    "quit\n");
            Result cli = run(
                    script,
                    System.getProperty("java.home") + "/bin/java",
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    "org.apache.zookeeper.ZooKeeperMain",
                    "-server",
                    server.connectString());
            assertThat(cli.output())
                    .contains(
                            "Created /cli\n",
                            "two\n",
                            "dataVersion = 1",
                            "Created /cli/a",
                            "Quota has exceeded : /cli/b")
                    .contains("Output stat for /cli count=2,bytes=3", "\n/cli/c0000000001\n", "] 2\n", ": dra")
                    .contains("Node does not exist: /cli", "digest: super", "Committed new configuration:", observer);
        }
        assertThat(server.ask("conf")).contains(server.memberLine()).doesNotContain("server.7");
    }

    @Test
    void aChildListTooLargeForAClientIsWarnedOfOnce() throws Exception {
        Client client = SERVERS.connect(server);
        client.create("/wide");
        for (int i = 0; i < 11; i++) {
            client.create("/wide/" + i + "n".repeat(100_000));
        }
        for (int i = 0; i < 2; i++) {
            Await.until("a connection", () -> client.exists("/wide"));
            assertThatThrownBy(() -> client.zk().getChildren("/wide", false)).hasMessageContaining("ConnectionLoss");
        }
        assertThat(server.log()).containsOnlyOnce("The children of /wide").contains("-Djute.maxbuffer");
    }

    @Test
    void theMetricsHaveZooKeepersNamesAndAllThatTheAlertsRead() throws IOException {
        Set<String> names = Http.get(server, "/metrics")
                .text()
                .lines()
                .map(line -> line.split("[ {]", 2)[0])
                .collect(Collectors.toSet());
        assertThat(names)
                .contains(
                        "znode_count",
                        "num_alive_connections",
                        "approximate_data_size",
                        "watch_count",
                        "avg_latency",
                        "commit_count",
                        "fsynctime_sum",
                        "snapshottime_sum",
                        "jvm_memory_bytes_used",
                        "jvm_memory_bytes_max",
                        "readlatency");
        Stream<String> read = Pattern.compile("(\\w+)\\{job")
                .matcher(Files.readString(RULES))
                .results()
                .map(name -> name.group(1));
        assertThat(read.filter(name -> !names.contains(name)))
                .as("these come from Prometheus, from a leader with followers, and from TLS")
                .containsExactlyInAnyOrder("up", "follower_lag_seconds", "certificate_expiry_timestamp_seconds");
    }

    @Test
    @EnabledIfSystemProperty(named = "promtool", matches = ".+")
    void promtoolReadsTheMetricsAndTheRules() throws Exception {
        String promtool = System.getProperty("promtool");
        assertThat(run("", promtool, "check", "rules", RULES.toString()).output())
                .contains("SUCCESS");
        Result scenarios = run("", promtool, "test", "rules", "src/test/resources/alert-scenarios.yml");
        assertThat(scenarios.status()).as(scenarios.output()).isZero();
        // Its advice on style is all that may be left, and only where the name is ZooKeeper's.
        assertThat(run(Http.get(server, "/metrics").text(), promtool, "check", "metrics")
                        .output()
                        .lines())
                .allMatch(line -> line.endsWith("should not have \"_count\" suffix"))
                .map(line -> line.split(" ", 2)[0])
                .containsExactlyInAnyOrder(
                        "ephemerals_count",
                        "max_file_descriptor_count",
                        "open_file_descriptor_count",
                        "watch_count",
                        "znode_count");
    }

    private static Result run(String input, String... command) throws IOException {
        Path typed = Files.writeString(scratch.resolve("input"), input);
        return Programs.run(new ProcessBuilder(command).redirectInput(typed.toFile()));
    }
}
