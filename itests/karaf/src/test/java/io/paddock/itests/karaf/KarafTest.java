package io.paddock.itests.karaf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.drill.Ports;
import io.paddock.drill.Probe;
import io.paddock.harness.Await;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.util.Map;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;

@EnabledForJreRange(maxVersion = 23, disabledReason = "Karaf 4.4 asks for a security manager, which Java 24 dropped")
class KarafTest {
    @TempDir(cleanup = CleanupMode.ON_SUCCESS)
    Path home;

    @Test
    void theFeaturesFileInstallsAServerThatServesTakesEditsAndSurvivesACrash() throws Exception {
        try (var karaf = new Karaf(home);
                var ports = new Ports()) {
            int port = ports.next();
            karaf.edit(
                    "paddock.cfg",
                    Map.of(
                            "dataDir",
                            "paddock-data",
                            "clientPort",
                            "" + port,
                            "clientPortAddress",
                            "127.0.0.1",
                            "admin.serverPort",
                            "0"));
            int ssh = ports.next();
            karaf.edit("org.apache.karaf.shell.cfg", Map.of("sshPort", "" + ssh, "sshHost", "127.0.0.1"));
            karaf.start();
            try (var owner = connect(port)) {
                owner.addAuthInfo("digest", "ada:secret".getBytes(UTF_8));
                owner.create("/greeting", "hello".getBytes(UTF_8), ZooDefs.Ids.CREATOR_ALL_ACL, CreateMode.PERSISTENT);
            }

            int moved = ports.next();
            karaf.edit("paddock.cfg", Map.of("clientPort", "" + moved));
            connect(moved).close();

            karaf.close();
            karaf.start();
            try (var client = connect(moved)) {
                assertThatThrownBy(() -> client.getData("/greeting", false, null))
                        .isInstanceOf(KeeperException.NoAuthException.class);
                client.addAuthInfo("digest", "ada:secret".getBytes(UTF_8));
                assertThat(client.getData("/greeting", false, null))
                        .asString(UTF_8)
                        .isEqualTo("hello");
            }
            Await.until("Karaf's SSH where its own settings put it", () -> accepts(ssh));
            assertThat(karaf.log().lines()).noneMatch(line -> line.contains("| ERROR") && line.contains("io.paddock"));
        }
    }

    private static boolean accepts(int port) throws IOException {
        try (var socket = new Socket(Ports.LOOPBACK, port)) {
            return socket.isConnected();
        }
    }

    private static ZooKeeper connect(int port) throws IOException {
        var address = new InetSocketAddress(Ports.LOOPBACK, port);
        Await.until("a server on port " + port, () -> Probe.status(address).containsKey("Mode"));
        return new ZooKeeper("127.0.0.1:" + port, 30_000, event -> {});
    }
}
