package io.paddock.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Real servers with {@code snapshotStore=lmdb}. */
class LmdbTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final String STORE = "snapshotStore";

    private Server server;
    private StoredData data;

    private void start(String store) throws Exception {
        Cluster cluster = SERVERS.start(StoredData.plan().set(STORE, store));
        server = cluster.server(1);
        data = new StoredData(cluster);
    }

    @Test
    void aLoadedServerMovesToLmdbSurvivesAKillAndMovesBack() throws Exception {
        start("file");
        data.move(server, "lmdb", STORE);
        assertThat(StoredData.folders(server)).containsExactly("log-file", "snapshots-lmdb");
        StoredData.checkpoint(server);
        data.crash(server);
        assertThat(server.log()).contains("from the snapshot of");

        data.move(server, "file", STORE);
        assertThat(StoredData.folders(server)).containsExactly("log-file", "snapshots-file");
        server.restart();
        data.assertWhole();
        assertThat(server.log()).doesNotContain("ERROR", "damaged");
    }

    @Test
    @Tag("long")
    void noKillDuringCheckpointsLosesAWrite() throws Exception {
        start("lmdb");
        for (int kill = 0; kill < Integer.getInteger("crashes", 10); kill++) {
            data.crash(server);
        }
        assertThat(server.log()).doesNotContain("ERROR", "damaged");
    }

    @Test
    @Tag("long")
    void aMoveThatAKillInterruptsEndsAfterTheRestart() throws Exception {
        start("file");
        var random = new Random(1);
        for (int kill = 0; kill < Integer.getInteger("crashes", 8); kill++) {
            String target = kill % 2 == 0 ? "lmdb" : "file";
            try (Load load = data.load()) {
                int before = server.log().length();
                StoredData.edit(server, target, STORE);
                Await.until("the move", () -> server.log().substring(before).contains("Moving " + STORE));
                Await.pause(Duration.ofMillis(random.nextInt(40)));
                server.kill();
                load.abandon();
            }
            server.restart();
            Await.until(
                    "the move's end",
                    () -> StoredData.folders(server).equals(List.of("log-file", "snapshots-" + target)));
            data.assertWhole();
        }
    }

    @Test
    @Tag("long")
    void aDamagedFileIsNamedAndWhileTheLogIsWholeNothingIsLost() throws Exception {
        start("lmdb");
        data.crash(server);
        server.kill();
        Path file;
        try (Stream<Path> files = Files.list(server.dataDir().resolve("paddock/snapshots-lmdb"))) {
            file = files.filter(each -> each.toString().endsWith(".mdb"))
                    .findAny()
                    .orElseThrow();
        }
        byte[] bytes = Files.readAllBytes(file);
        // A byte in every page but LMDB's first two, since some of them are free.
        for (int at = 2 * 4096 + 4000; at < bytes.length; at += 4096) {
            bytes[at] ^= 1;
        }
        Files.write(file, bytes);
        server.restart();
        data.assertWhole();
        assertThat(server.log()).contains(file + " at offset");
    }
}
