package io.paddock.itests.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.drill.Ports;
import io.paddock.harness.Authority;
import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Credential;
import io.paddock.harness.Server;
import io.paddock.harness.StoreFormat;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.regex.Pattern;
import javax.net.ssl.HttpsURLConnection;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

@Tag("long")
class AdminScenariosTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @Test
    void healthAndLagFollowAnEnsembleAsItLosesMembers() throws Exception {
        Cluster cluster = SERVERS.start(Servers.steadyEnsemble().set("syncLimit", "30"));
        Server leader = cluster.leader();
        Server slow = cluster.followers().get(0);
        Server other = cluster.followers().get(1);
        for (Server server : cluster.servers()) {
            Await.until(
                    server + " to be safe to stop",
                    () -> Http.get(server, "/health/safe-to-stop").status() == 200);
            assertThat(Http.get(server, "/health/ready").text())
                    .isEqualTo("Serving as " + server.mode().orElseThrow() + "\n");
        }

        slow.freeze();
        SERVERS.connect(leader).create("/a");
        leader.awaitLog("Server " + slow.id() + " is 5 s and 2 transactions behind");
        assertThat(Http.get(leader, "/metrics").text())
                .containsPattern("follower_lag_seconds\\{member=\"" + slow.id() + "\"} ([5-9]|\\d\\d)\\.")
                .contains("follower_lag_seconds{member=\"" + other.id() + "\"} 0.0");

        slow.kill();
        Await.until(
                "a stop to be unsafe",
                () -> Http.get(other, "/health/safe-to-stop").status() == 503);
        assertThat(Http.get(other, "/health/safe-to-stop").text()).contains("Server " + slow.id() + ": ");
        assertThat(leader.log()).containsOnlyOnce("transactions behind");

        leader.kill();
        Await.until("readiness to end", () -> Http.get(other, "/health/ready").status() == 503);
        assertThat(Http.get(other, "/health/ready").text())
                .contains("no leader", "Server " + slow.id() + ": unreachable");
        assertThat(Http.get(other, "/health/live").status()).isEqualTo(200);
        assertThat(Http.get(other, "/metrics").text()).contains("\nready 0.0", "state=\"looking\"");
    }

    @Test
    void aTakenPortIsAWarningAndIsOpenedOnceItIsFree() throws Exception {
        Server server = SERVERS.own(Servers.plan().create()).server(1);
        int port = SERVERS.own(new Ports()).next();
        try (var squatter = new ServerSocket(port, 1, Ports.LOOPBACK)) {
            server.set("admin.serverPort", Integer.toString(squatter.getLocalPort()))
                    .start()
                    .awaitServing();
            server.awaitLog("The admin port cannot be opened");
            SERVERS.connect(server).create("/served");
        }
        assertThat(Http.get(announced(server, "admin").resolve("/health/ready"), null)
                        .status())
                .isEqualTo(200);
        assertThat(server.log()).containsOnlyOnce("The admin port cannot be opened");
    }

    @Test
    void theKeysApplyLiveAndTheMetricsPortServesNoCommands() throws Exception {
        Server server = SERVERS.start(Servers.plan()).server(1);
        Files.writeString(server.configFile(), """
                admin.commandURL=/zk/
                metricsProvider.className=org.apache.zookeeper.metrics.prometheus.PrometheusMetricsProvider
                metricsProvider.httpPort=0
                metricsProvider.exportJvmInfo=false
                """, StandardOpenOption.APPEND);
        URI metrics = announced(server, "metrics");
        assertThat(Http.get(metrics.resolve("/metrics"), null).text())
                .contains("znode_count 5")
                .doesNotContain("jvm_");
        assertThat(Http.get(metrics.resolve("/zk/ruok"), null).status()).isEqualTo(404);
        assertThat(Http.get(server, "/zk/ruok").status()).isEqualTo(200);
        assertThat(Http.get(server, "/commands/ruok").status()).isEqualTo(404);
        assertThat(server.log()).doesNotContain("WARN");
    }

    @Test
    void forceHttpsRefusesPlainTextAndTheMetricsShowWhenTheCertificateExpires(@TempDir Path folder) throws Exception {
        Credential credential = new Authority(folder).forLoopback();
        Cluster.Plan plan = Servers.plan().set("admin.forceHttps", "true").set("admin.needClientAuth", "true");
        credential.settings("ssl.quorum.", StoreFormat.PEM).forEach(plan::set);
        Server server = SERVERS.start(plan).server(1);
        URI plain = server.adminUrl("/metrics");
        assertThatThrownBy(() -> Http.get(plain, null)).isInstanceOf(IOException.class);
        var secure = (HttpsURLConnection)
                URI.create(plain.toString().replace("http:", "https:")).toURL().openConnection(Proxy.NO_PROXY);
        secure.setSSLSocketFactory(credential.context().getSocketFactory());
        assertThat(Http.of(secure).text()).contains("certificate_expiry_timestamp_seconds{");
    }

    private static URI announced(Server server, String port) {
        Pattern line = Pattern.compile("The " + port + " port is (\\S+)\n");
        return Await.value(
                "the " + port + " port",
                () -> line.matcher(server.log()).results().findFirst().map(url -> URI.create(url.group(1))));
    }
}
