package io.paddock.itests.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.ZooDefs.Ids.CREATOR_ALL_ACL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.harness.Repository;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Launcher;
import io.paddock.itests.support.Programs;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Data directories in every format that a release has written. Each later release must open them. */
class SampleDirectoriesTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final Path SAMPLES = Repository.ROOT.resolve("itests/tests/src/test/samples");
    private static final byte[] CREDENTIALS = "ada:sample".getBytes(UTF_8);
    private static final long TTL_MILLIS = 1L << 39;

    /** Each is named {@code <format version>/<snapshot store>}. */
    static Stream<Path> samples() throws IOException {
        try (Stream<Path> paths = Files.walk(SAMPLES, 2)) {
            return paths.map(SAMPLES::relativize).filter(path -> path.getNameCount() == 2).sorted().toList().stream();
        }
    }

    /** A voter with a logged membership, which a standalone server would not have. */
    private static Server serverWith(String store) {
        Server server =
                SERVERS.own(Servers.plan().set("snapshotStore", store).create()).server(1);
        String[] line = server.memberLine().split("=", 2);
        return server.set(line[0], line[1]).set("standaloneEnabled", "false");
    }

    @ParameterizedTest
    @MethodSource("samples")
    void aSampleIsSoundAndHoldsWhatWasWritten(Path sample) throws Exception {
        Server server = serverWith(sample.getFileName().toString());
        copyData(SAMPLES.resolve(sample), server.dataDir().resolve("paddock"));
        Client client = SERVERS.connect(server.start().awaitServing());
        assertThat(server.log()).contains("from the snapshot of").doesNotContain("damaged");

        assertThatThrownBy(() -> client.zk().getData("/in-snapshot/private", false, null))
                .isInstanceOf(KeeperException.NoAuthException.class);
        client.zk().addAuthInfo("digest", CREDENTIALS);
        assertHoldsEveryKind(client.zk(), "/in-snapshot");
        assertHoldsEveryKind(client.zk(), "/in-log");
        // This reads the older snapshots too, which are compressed in other ways.
        paddock("check", server.configFile().toString());
    }

    private static void writeEveryKind(ZooKeeper zk, String top) throws Exception {
        zk.addAuthInfo("digest", CREDENTIALS);
        zk.create(top, null, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        zk.multi(List.of(
                Op.create(top + "/größe", new byte[1], OPEN_ACL_UNSAFE, CreateMode.PERSISTENT),
                Op.check(top + "/größe", 0),
                Op.setData(top + "/größe", "two".getBytes(UTF_8), 0),
                Op.create(top + "/gone", null, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT),
                Op.delete(top + "/gone", 0)));
        zk.create(top + "/private", "secret".getBytes(UTF_8), OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        zk.setACL(top + "/private", CREATOR_ALL_ACL, 0);
        zk.create(top + "/container", null, OPEN_ACL_UNSAFE, CreateMode.CONTAINER);
        zk.create(top + "/container/n-", null, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT_SEQUENTIAL);
        zk.create(top + "/ttl", null, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT_WITH_TTL, null, TTL_MILLIS);
        zk.create(top + "/ephemeral", null, OPEN_ACL_UNSAFE, CreateMode.EPHEMERAL);
        assertThatThrownBy(() -> zk.delete(top, -1)).isInstanceOf(KeeperException.NotEmptyException.class);
    }

    private static void assertHoldsEveryKind(ZooKeeper zk, String top) throws Exception {
        var stat = new Stat();
        assertThat(zk.getData(top, false, stat)).isNull();
        assertThat(stat.getCversion()).isEqualTo(7);
        assertThat(zk.getChildren(top, false))
                .containsExactlyInAnyOrder("größe", "private", "container", "ttl", "ephemeral");
        assertThat(zk.getData(top + "/größe", false, stat)).asString(UTF_8).isEqualTo("two");
        assertThat(stat.getVersion()).isEqualTo(1);
        assertThat(zk.getData(top + "/private", false, null)).asString(UTF_8).isEqualTo("secret");
        assertThat(zk.getACL(top + "/private", stat))
                .singleElement()
                .matches(acl -> acl.getId().getId().startsWith("ada:"));
        assertThat(stat.getAversion()).isEqualTo(1);
        assertThat(zk.exists(top + "/ephemeral", false).getEphemeralOwner()).isNotZero();
        assertThat(zk.create(top + "/container/n-", null, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT_SEQUENTIAL))
                .endsWith("n-0000000001");
    }

    /** See docs/testing.md. It adds samples, and never overwrites one. */
    @EnabledIfSystemProperty(named = "newSamples", matches = "\\d+")
    @ParameterizedTest
    @ValueSource(strings = {"file", "lmdb"})
    void make(String store) throws Exception {
        Server server = serverWith(store);
        Client client = SERVERS.connect(server.start().awaitServing());
        writeEveryKind(client.zk(), "/in-snapshot");
        for (String method : List.of("gz", "snappy", "none")) {
            client.zk().sync("/");
            String commands = "config:set snapshot.compression.method " + method + "; storage:checkpoint";
            paddock("shell", "--config", server.configFile().toString(), commands);
        }
        writeEveryKind(client.zk(), "/in-log");
        SERVERS.connect(server).close();
        server.terminate();
        copyData(
                server.dataDir().resolve("paddock"),
                SAMPLES.resolve(System.getProperty("newSamples")).resolve(store));
    }

    private static void copyData(Path from, Path to) throws IOException {
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                String name = from.relativize(file).toString();
                if (name.matches("manifest|(log|snapshots)-.*")) {
                    Files.createDirectories(to.resolve(name).getParent());
                    Files.copy(file, to.resolve(name));
                }
            }
        }
    }

    private static void paddock(String... arguments) throws Exception {
        Programs.Result result = Programs.run(Launcher.command(arguments));
        assertThat(result.status()).as(result.output()).isZero();
    }
}
