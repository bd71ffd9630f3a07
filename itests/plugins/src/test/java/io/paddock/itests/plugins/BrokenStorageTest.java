package io.paddock.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A missing or broken storage plug-in never starts an empty tree over existing data. A lone server has no peer to save it. */
class BrokenStorageTest {
    @RegisterExtension
    static final Clusters CLUSTERS = new Clusters();

    private static final String FINDS_NOTHING = "finds nothing";

    private static Server server;
    private static final List<String> NODES = new ArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        server = CLUSTERS.own(Clusters.plan().set("snapCount", "10").start()).server(1);
        // Both providers must have something to lose.
        Await.until("a checkpoint", () -> {
            writeAndFindAll();
            try (Stream<Path> files = Files.walk(server.dataDir())) {
                return files.anyMatch(file -> file.getFileName().toString().matches("snapshot-\\w+-\\w+"));
            }
        });
    }

    static Stream<Plugin> flawed() throws Exception {
        return Stream.of(
                Plugin.flawedLog(FINDS_NOTHING),
                Plugin.flawedLog("java.io.IOException"),
                Plugin.flawedStore(FINDS_NOTHING),
                Plugin.flawedStore("java.lang.Error"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("flawed")
    void aReplacementThatCannotTakeOverIsRolledBack(Plugin flawed) throws Exception {
        try (var writer = new Writer(server, Writer.SCHEME, Writer.CREDENTIALS)) {
            assertThat(DropIns.offer(server, flawed)).contains("is refused");
            writer.finish(false);
        } finally {
            Files.delete(DropIns.file(server, flawed));
        }
        writeAndFindAll();
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("flawed")
    void aServerThatStartsWithAFlawedProviderHasAllItsDataOrDoesNotServe(Plugin flawed) throws Exception {
        writeAndFindAll();
        DropIns.place(server.kill(), flawed);

        server.start();
        Await.until(
                "the server to serve or to end",
                () -> !server.isAlive() || server.mode().isPresent());
        if (server.isAlive()) {
            writeAndFindAll();
        }

        Files.delete(DropIns.file(server.kill(), flawed));
        server.start().awaitServing();
        writeAndFindAll();
    }

    @Test
    void aServerDoesNotStartWithoutTheProviderThatItsSettingsName() throws Exception {
        server.kill().set("snapshotStore", "absent").start();
        Await.until("the server to end", () -> !server.isAlive());
        assertThat(server.log().lines().reduce((earlier, later) -> later).orElseThrow())
                .contains("absent");

        server.set("snapshotStore", "file").start().awaitServing();
        writeAndFindAll();
    }

    private static void writeAndFindAll() throws Exception {
        try (var session = new Session(server)) {
            NODES.add(session.create("/node-", CreateMode.PERSISTENT_SEQUENTIAL).substring(1));
            assertThat(session.zk.getChildren("/", false)).containsAll(NODES);
        }
    }
}
