package io.paddock.itests.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class DamagedMemberTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final String SET_ASIDE = "has set its files aside";

    /** Stops the server, and flips a byte in the first batch of its log. */
    private static Path damageLog(Server server) throws IOException {
        server.terminate();
        Path segment;
        try (Stream<Path> files = Files.list(server.dataDir().resolve("paddock/log-file"))) {
            segment = files.filter(file -> file.getFileName().toString().startsWith("segment-"))
                    .findAny()
                    .orElseThrow();
        }
        byte[] bytes = Files.readAllBytes(segment);
        bytes[50] ^= 1;
        return Files.write(segment, bytes);
    }

    private static Cluster withANode(Cluster.Plan plan) throws Exception {
        Cluster cluster = SERVERS.start(plan);
        try (Client client = SERVERS.connect(cluster.leader())) {
            client.create("/kept");
        }
        for (Server server : cluster.servers()) {
            try (Client client = SERVERS.connect(server)) {
                assertThat(client.existsAfterSync("/kept")).isTrue();
            }
        }
        return cluster;
    }

    @Test
    void aMemberSetsItsFilesAsideAndVotesOnlyOnceItHasResynced() throws Exception {
        Cluster cluster = withANode(Servers.plan().voters(3));
        Server damaged = cluster.server(1);
        Path segment = damageLog(damaged);
        byte[] evidence = Files.readAllBytes(segment);
        cluster.server(2).kill();

        damaged.start();
        damaged.awaitLog(SET_ASIDE);
        assertThat(damaged.log()).contains(segment + " at offset 16");
        assertThat(damaged.mode()).isEmpty();
        assertThat(cluster.server(3).mode()).isEmpty();
        assertThat(damaged.dataDir().resolve("paddock/set-aside/log-file").resolve(segment.getFileName()))
                .hasBinaryContent(evidence);

        cluster.startAll();
        cluster.server(2).kill();
        Client client = SERVERS.connect(damaged);
        assertThat(client.existsAfterSync("/kept")).isTrue();
    }

    @Tag("long")
    @Test
    void membersThatAreAllDamagedOrWipedNeverFoundAnEmptyEnsemble() throws Exception {
        Cluster cluster = withANode(Servers.plan().voters(3).set("emptyServersVote", "true"));
        cluster.server(3).wipe();
        damageLog(cluster.server(1));
        damageLog(cluster.server(2));
        cluster.servers().forEach(Server::start);
        Await.until(
                "both to hear the wiped member, and still to wait",
                () -> Stream.of(cluster.server(1), cluster.server(2))
                        .allMatch(server -> server.log()
                                .lines()
                                .anyMatch(line -> line.contains("Server 3: looking") && line.contains(SET_ASIDE))));
        assertThat(cluster.servers()).allMatch(server -> server.mode().isEmpty());
    }

    @Tag("long")
    @Test
    void aSoleVoterRefusesToStartAndChangesNothing() throws Exception {
        Server server = withANode(Servers.plan().observers(1)).leader();
        Path segment = damageLog(server);
        server.start();
        server.awaitExit();
        assertThat(server.log()).contains(segment + " at offset 16", "Put the missing or damaged files back");
        assertThat(segment).exists();
    }
}
