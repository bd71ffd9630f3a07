package io.paddock.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.drill.Folders;
import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Servers;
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
    static final Servers SERVERS = new Servers();

    private static final String FINDS_NOTHING = "finds nothing";

    private static Server server;
    private static final List<String> NODES = new ArrayList<>();

    @BeforeAll
    static void start() throws Exception {
        server = SERVERS.start(Servers.steady().set("snapCount", "10")).server(1);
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
    void aServerDoesNotStartWithoutThePluginThatHoldsItsData() throws Exception {
        try (Cluster cluster = Servers.steady().set("snapCount", "1").create()) {
            Server owner = cluster.server(1).set("snapshotStore", "lost");
            Path witness = owner.configFile().resolveSibling("witness");
            Plugin store = Plugin.store("lost", witness);
            DropIns.place(owner, store);
            try (var session = Client.on(owner.start().awaitServing())) {
                session.create("/kept", CreateMode.PERSISTENT);
                Await.until("a checkpoint", () -> session.mayWrite("/kept") && Files.exists(witness));
            }

            // The server would go on with its own copy of the jar, were that not lost too.
            Files.delete(DropIns.file(owner.kill(), store));
            Folders.delete(owner.dataDir().resolve("paddock/platform"));
            for (String setting : List.of("lost", "file")) {
                int before = owner.log().length();
                owner.set("snapshotStore", setting).start();
                owner.awaitExit();
                assertThat(owner.log().substring(before)).contains("lost").doesNotContain("Listening");
            }

            DropIns.place(owner.set("snapshotStore", "lost"), store);
            try (var session = Client.on(owner.start().awaitServing())) {
                assertThat(session.stat("/kept")).isNotNull();
            }
        }
    }

    private static void writeAndFindAll() throws Exception {
        try (var session = Client.on(server)) {
            NODES.add(session.create("/node-", CreateMode.PERSISTENT_SEQUENTIAL).substring(1));
            assertThat(session.zk().getChildren("/", false)).containsAll(NODES);
        }
    }
}
