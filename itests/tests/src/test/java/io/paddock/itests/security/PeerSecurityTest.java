package io.paddock.itests.security;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Authority;
import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Credential;
import io.paddock.harness.Jaas;
import io.paddock.harness.Server;
import io.paddock.harness.StoreFormat;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooDefs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Ensembles whose members use TLS and SASL with each other. */
class PeerSecurityTest {
    static final List<String> SASL_STEPS =
            List.of("quorum.auth.enableSasl", "quorum.auth.learnerRequireSasl", "quorum.auth.serverRequireSasl");

    private static final String JAAS = "java.security.auth.login.config";

    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private final Path folder;
    private final Authority authority;
    private final Map<String, String> material;

    PeerSecurityTest(@TempDir Path folder) throws IOException {
        this.folder = folder;
        authority = new Authority(folder);
        material = new HashMap<>(authority.forLoopback().settings("ssl.quorum.", StoreFormat.PEM));
        material.put(JAAS, jaas("peer-sesame"));
    }

    @Test
    void aSecuredEnsembleReplicates() throws Exception {
        Cluster cluster = startSecured();
        byte[] value = new byte[500_000];
        SERVERS.connect(cluster.server(1)).zk().create("/a", value, ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        for (Server server : cluster.servers()) {
            assertThat(SERVERS.connect(server).existsAfterSync("/a")).isTrue();
            assertThat(server.log()).doesNotContain("sesame");
        }
    }

    /** The highest id makes the calls that become links, and the lowest only answers them. */
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    @Tag("long")
    void aMemberThatCannotProveItselfStaysOut(int id) throws Exception {
        Cluster cluster = startSecured();
        Server outsider = cluster.server(id);
        Server witness = cluster.server(2);
        Map<Map<String, String>, String> faults = Map.of(
                Map.of("sslQuorum", "false"), "it speaks plain text",
                Map.of(SASL_STEPS.get(1), "false", SASL_STEPS.get(2), "false"), "it has not authenticated",
                Map.of(JAAS, jaas("wrong-sesame")), "SASL failed",
                keyStore(new Authority(folder).forLoopback()), "unable to find valid certification path",
                keyStore(authority.issue("CN=other", "other.example.com")),
                        "is for [other.example.com], not 127.0.0.1");
        for (var fault : faults.entrySet()) {
            secured().forEach(outsider::set);
            fault.getKey().forEach(outsider::set);
            outsider.kill().start();
            witness.awaitLog(fault.getValue());
            Await.pause(Duration.ofSeconds(2));
            assertThat(outsider.mode()).as(fault.getValue()).isEmpty();
        }
        secured().forEach(outsider::set);
        outsider.restart();
        assertThat(witness.log() + outsider.log()).doesNotContain("sesame");
    }

    @ParameterizedTest(name = "with restarts: {0}")
    @ValueSource(booleans = {false, true})
    @Tag("long")
    void protectionIsTurnedOnOneMemberAtATime(boolean restarts) throws Exception {
        Cluster.Plan plan = Servers.plan().voters(3);
        material.forEach(plan::set);
        Cluster cluster = SERVERS.start(plan);
        Client client = SERVERS.connect(cluster.connectString(), Duration.ofSeconds(40));
        client.create("/mine", CreateMode.EPHEMERAL);
        List<Map<String, String>> steps = List.of(
                Map.of("portUnification", "true", SASL_STEPS.get(0), "true"),
                Map.of("sslQuorum", "true", SASL_STEPS.get(1), "true"),
                Map.of("portUnification", "false", SASL_STEPS.get(2), "true"));
        for (int step = 0; step < steps.size(); step++) {
            for (Server server : cluster.servers()) {
                if (restarts) {
                    steps.get(step).forEach(server::set);
                    server.restart();
                } else {
                    server.edit(steps.get(step));
                    server.awaitLog(SASL_STEPS.get(step) + " is now true");
                }
                cluster.servers().forEach(Server::awaitServing);
                assertThat(client.existsAfterSync("/mine")).isTrue();
            }
        }
        Server plain = cluster.server(3).kill().set("sslQuorum", "false").start();
        cluster.server(1).awaitLog("it speaks plain text");
        assertThat(plain.mode()).isEmpty();
    }

    private Cluster startSecured() {
        Cluster.Plan plan = Servers.steadyEnsemble();
        secured().forEach(plan::set);
        return SERVERS.start(plan);
    }

    private Map<String, String> secured() {
        var settings = new HashMap<>(material);
        settings.put("sslQuorum", "true");
        SASL_STEPS.forEach(key -> settings.put(key, "true"));
        return settings;
    }

    private static Map<String, String> keyStore(Credential credential) {
        return Map.of(
                "ssl.quorum.keyStore.location",
                credential.keyStore(StoreFormat.PEM).toString());
    }

    private String jaas(String password) throws IOException {
        String sections =
                Jaas.users("QuorumServer", Map.of("peer", password)) + Jaas.login("QuorumLearner", "peer", password);
        return Files.writeString(folder.resolve(UUID.randomUUID() + ".conf"), sections)
                .toString();
    }
}
