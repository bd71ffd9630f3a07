package io.paddock.itests.operations;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.drill.Ports;
import io.paddock.itests.support.Client;
import java.net.ServerSocket;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class ControlTest {
    @RegisterExtension
    final Sites sites = new Sites();

    private static Site.Result zkServer(Site site, String verb) {
        return site.run(Site.script("zkServer.sh"), "--config", ".", verb);
    }

    @Test
    void startReturnsWhenTheServerServesAndStopWhenItIsGone() throws Exception {
        Site site = sites.standalone("logLevel=WARN");
        assertThat(site.paddock("start").succeeded()).endsWith("running as process " + site.pid() + "\n");
        assertThat(site.paddock("status").succeeded()).contains("Mode: standalone");
        assertThat(site.paddock("start").succeeded()).contains("running already");
        site.paddock("stop").succeeded();
        new ServerSocket(site.port, 1, Ports.LOOPBACK).close();
        assertThat(site.paddock("status").failed(3)).contains("not running");
    }

    @Test
    void aPidThatAnotherProcessHasInheritedIsNeverSignalled() throws Exception {
        Site site = sites.standalone();
        Process bystander = new ProcessBuilder("sleep", "600").start();
        try {
            Files.createDirectories(site.pidFile().getParent());
            Files.writeString(site.pidFile(), bystander.pid() + "\nstarted\n");
            Path zooKeepers = Files.writeString(site.folder.resolve("data/zookeeper_server.pid"), "" + bystander.pid());
            assertThat(zkServer(site, "stop").succeeded()).isEqualTo("Stopping zookeeper ... STOPPED\n");
            assertThat(zooKeepers).doesNotExist();

            // As a server in another container would hold it.
            try (var file = FileChannel.open(site.pidFile(), StandardOpenOption.WRITE)) {
                file.lock();
                assertThat(site.paddock("stop").failed(1)).contains("another container");
            }
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroyForcibly();
        }
    }

    @Test
    @Tag("long")
    void aFailedStartGivesTheServersReasonAndStatus() throws Exception {
        assertThat(sites.standalone("tickTime=fast").paddock("start").failed(2)).contains("tickTime=fast");
        Site site = sites.standalone();
        try (var taken = new ServerSocket(site.port, 1, Ports.LOOPBACK)) {
            assertThat(site.paddock("start").failed(1)).contains("Cannot listen", ":" + taken.getLocalPort());
            Site.Result result = zkServer(site, "start");
            assertThat(result.failed(1)).contains("Cannot listen");
            assertThat(result.out()).isEqualTo("Starting zookeeper ... FAILED TO START\n");
        }
    }

    @Test
    @Tag("long")
    void restartFollowsAKillAndTheLogGoesOnlyToTheFileThatRotates() throws Exception {
        Site site = sites.standalone();
        site.paddock("restart").succeeded();
        site.kill();
        site.paddock("restart").succeeded();
        long second = site.pid();
        assertThat(site.paddock("restart").succeeded()).contains("Stopped process " + second);
        site.paddock("stop").succeeded();
        assertThat(site.folder.resolve("data/paddock/logs/paddock.log"))
                .content()
                .contains("has stopped");
        assertThat(site.folder.resolve("data/paddock/console.log"))
                .content()
                .contains("Listening")
                .doesNotContain("has stopped");
    }

    @Test
    @Tag("long")
    void aMemberWithoutAQuorumStartsButIsNotServing() throws Exception {
        Site site = sites.ensemble(sites.memberLines(3), List.of(sites.ports.next()))
                .get(0);
        site.paddock("start").succeeded();
        assertThat(site.paddock("status").failed(1)).contains("is not serving");
        assertThat(zkServer(site, "status").failed(1)).contains("Error contacting service");
        assertThat(site.paddock("backup", "b").failed(1)).contains("nothing to back up");
        assertThat(site.folder.resolve("b")).doesNotExist();
    }

    @Test
    @Tag("long")
    void zkServerHasZooKeepersEnvironmentOutputAndExitCodes() throws Exception {
        Site site = sites.standalone("features=-shell");
        // A debugger's port would keep a second JVM from starting.
        Files.writeString(
                site.folder.resolve("java.env"),
                "ZK_SERVER_HEAP=123\nZOO_LOG_DIR=logs\nZOOPIDFILE=run/zk.pid\nSERVER_JVMFLAGS=-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:"
                        + sites.ports.next());
        String port = "Client port found: " + site.port + ". Client address: 127.0.0.1. Client SSL: false.\n";

        assertThat(zkServer(site, "start"))
                .isEqualTo(new Site.Result(
                        0,
                        "Starting zookeeper ... STARTED\n",
                        "ZooKeeper JMX enabled by default\nUsing config: ./zoo.cfg\n"));
        assertThat(site.folder.resolve("run/zk.pid")).hasContent("" + site.pid());
        assertThat(site.folder.resolve("logs/paddock.log")).isNotEmptyFile();
        assertThat(ProcessHandle.of(site.pid())
                        .orElseThrow()
                        .info()
                        .commandLine()
                        .orElseThrow())
                .contains("-Xmx123m", "-agentlib:jdwp");
        assertThat(zkServer(site, "start").failed(1))
                .startsWith("Starting zookeeper ... already running as process " + site.pid() + ".\n");
        assertThat(zkServer(site, "status").succeeded()).isEqualTo(port + "Mode: standalone\n");
        assertThat(zkServer(site, "restart").succeeded())
                .isEqualTo("Stopping zookeeper ... STOPPED\nStarting zookeeper ... STARTED\n");
        assertThat(zkServer(site, "stop").succeeded()).isEqualTo("Stopping zookeeper ... STOPPED\n");
        assertThat(zkServer(site, "stop").succeeded()).contains("no zookeeper to stop (could not find file ");
        assertThat(zkServer(site, "status").failed(1))
                .startsWith(port + "Error contacting service. It is probably not running.\n");
        assertThat(zkServer(site, "version").succeeded()).startsWith("Paddock ");
        assertThat(zkServer(site, "print-cmd").succeeded()).contains("-Xmx123m", "run ./zoo.cfg");
        assertThat(zkServer(site, "begin").failed(1)).contains("Usage: ");
    }

    @Test
    @Tag("long")
    void threePodsNeedOnlyTheVariablesAndTheirHostNames() throws Exception {
        List<Site> pods = List.of(sites.standalone(), sites.standalone(), sites.standalone());
        List<String> lines = sites.memberLines(3);
        String servers = IntStream.range(0, 3)
                .mapToObj(i -> lines.get(i) + ";" + pods.get(i).address())
                .collect(Collectors.joining(" "));
        for (Site pod : pods) {
            pod.environment.putAll(Map.of(
                    "HOSTNAME", "zk-" + pods.indexOf(pod),
                    "ZOO_MY_ID", "ordinal",
                    "ZOO_CONF_DIR", "conf",
                    "ZOO_DATA_DIR", "data",
                    "ZOO_DATA_LOG_DIR", "datalog",
                    "ZOO_TICK_TIME", "1000",
                    "ZOO_ADMINSERVER_ENABLED", "false",
                    "ZOO_SERVERS", servers));
            pod.run(Site.script("zkServer.sh"), "start").succeeded();
        }
        try (Client client = pods.get(2).connect()) {
            assertThat(client.zk().getSessionId() >>> 56).isEqualTo(3);
            assertThat(client.zk().getSessionTimeout()).isEqualTo(20_000);
        }
        assertThat(pods.get(2).run(Site.script("zkServer.sh"), "status").succeeded())
                .contains("Client port found: " + pods.get(2).port)
                .containsAnyOf("Mode: follower", "Mode: leader");
        assertThat(pods.get(2).folder.resolve("datalog/paddock/log-file")).isDirectory();
    }
}
