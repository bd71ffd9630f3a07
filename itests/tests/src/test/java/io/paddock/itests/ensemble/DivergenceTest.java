package io.paddock.itests.ensemble;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32C;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Members whose logs differ in a way that no checksum shows, as after a fault in memory. */
@Tag("long")
final class DivergenceTest {
    private static final String TRUE = "the true value";
    private static final String OUTVOTED = "differs from the one that a quorum has";
    private static final int SEGMENT_HEADER_BYTES = 16;
    private static final int FRAME_HEADER_BYTES = 16;

    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private Cluster cluster;

    @BeforeEach
    void writeAndStop() throws Exception {
        cluster = SERVERS.start(Servers.steadyEnsemble());
        try (Client client = SERVERS.connect(cluster.leader())) {
            client.zk().create("/value", TRUE.getBytes(ISO_8859_1), OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        }
        for (Server server : cluster.servers()) {
            assertThat(valueOn(server)).isEqualTo(TRUE);
        }
        Await.until(
                "equal histories",
                () -> cluster.servers().stream()
                                .map(server -> server.status("Zxid"))
                                .distinct()
                                .count()
                        == 1);
        // All freeze before any dies, so that no election sets one ahead.
        cluster.servers().forEach(Server::freeze);
        cluster.servers().forEach(Server::kill);
    }

    @Test
    void aWrongMemberDiscardsNothingUntilAQuorumSaysSoAndThenResyncs() throws Exception {
        falsify(cluster.server(2), "a false value.");
        List<Server> pair = cluster.servers().subList(0, 2);
        pair.forEach(Server::start);
        for (Server server : pair) {
            server.awaitLog("no quorum agrees");
            assertThat(server.log()).doesNotContain(OUTVOTED);
        }
        Server wrong = cluster.server(2);
        assertThat(valueOn(wrong)).isEqualTo("a false value.");

        cluster.server(3).start();
        wrong.awaitLog(OUTVOTED);
        Await.until("the resync", () -> wrong.mode().isPresent());
        assertThat(valueOn(wrong)).isEqualTo(TRUE);
        assertThat(cluster.server(1).log() + cluster.server(3).log()).doesNotContain(OUTVOTED);
    }

    @Test
    void threeDifferentTreesAreAllKept() throws Exception {
        falsify(cluster.server(1), "first falsity.");
        falsify(cluster.server(2), "other falsity.");
        cluster.startAll();
        for (Server server : cluster.servers()) {
            server.awaitLog("no quorum agrees");
        }
        assertThat(List.of(valueOn(cluster.server(1)), valueOn(cluster.server(2)), valueOn(cluster.server(3))))
                .containsExactly("first falsity.", "other falsity.", TRUE);
    }

    @Test
    void aWrongLeaderGivesWayAndResyncs() throws Exception {
        // Of members with equal histories, the one with the highest id leads.
        Server wrong = cluster.server(3);
        falsify(wrong, "a false value.");
        wrong.start();
        Await.until("the start", () -> wrong.ask("srvr").contains("not currently serving"));
        cluster.server(1).start();
        assertThat(cluster.leader()).isSameAs(wrong);

        cluster.server(2).start();
        wrong.awaitLog(OUTVOTED);
        Await.until("the resync", () -> wrong.hasMode("follower"));
        assertThat(valueOn(wrong)).isEqualTo(TRUE);
    }

    private static String valueOn(Server server) throws Exception {
        try (Client client = SERVERS.connect(server)) {
            assertThat(client.existsAfterSync("/value")).isTrue();
            return new String(client.zk().getData("/value", false, null), ISO_8859_1);
        }
    }

    /** Rewrites the value in a stopped server's log, and the checksum of its batch with it. */
    private static void falsify(Server server, String value) throws IOException {
        Path segment;
        try (var files = Files.newDirectoryStream(server.dataDir().resolve("paddock/log-file"), "segment-*")) {
            segment = files.iterator().next();
        }
        byte[] bytes = Files.readAllBytes(segment);
        int at = new String(bytes, ISO_8859_1).indexOf(TRUE);
        var log = ByteBuffer.wrap(bytes).put(at, value.getBytes(ISO_8859_1));
        int frame = SEGMENT_HEADER_BYTES;
        while (frame + FRAME_HEADER_BYTES + log.getInt(frame) < at) {
            frame += FRAME_HEADER_BYTES + log.getInt(frame);
        }
        int batch = frame + FRAME_HEADER_BYTES;
        var checksum = new CRC32C();
        checksum.update(bytes, batch + Integer.BYTES, log.getInt(frame) - Integer.BYTES);
        Files.write(segment, log.putInt(batch, (int) checksum.getValue()).array());
    }
}
