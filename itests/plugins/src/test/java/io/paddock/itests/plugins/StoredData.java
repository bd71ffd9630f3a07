package io.paddock.itests.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Launcher;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs.Ids;

/** A tree with awkward nodes in it, the writes made since, and the means to move them to another provider. */
final class StoredData {
    static final String TEXT = "for our eyes only";

    private static final int CHILDREN = 5_000;
    private static final String LONG_PATH = "/" + "long".repeat(5_000);
    private static final byte[] LARGE = TEXT.repeat(1_000_000 / TEXT.length()).getBytes(UTF_8);

    private final Cluster cluster;
    private final Map<String, Integer> acknowledged = new HashMap<>();

    StoredData(Cluster cluster) throws Exception {
        this.cluster = cluster;
        try (var session = Client.on(cluster.leader())) {
            session.zk().create("/large", LARGE, Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
            session.create(LONG_PATH, CreateMode.PERSISTENT);
            session.zk()
                    .multi(IntStream.range(0, CHILDREN)
                            .mapToObj(i -> Op.create(
                                    "/large/" + i, TEXT.getBytes(UTF_8), Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT))
                            .toList());
        }
    }

    /** Frequent checkpoints, so that moves and kills meet them. */
    static Cluster.Plan plan() {
        return Servers.steady().set("snapCount", "50");
    }

    Load load() throws Exception {
        return new Load(cluster, Writer.SCHEME, Writer.CREDENTIALS, acknowledged);
    }

    void assertWhole() throws Exception {
        for (Server server : cluster.servers()) {
            try (Client session = Client.on(server).as(Writer.SCHEME, Writer.CREDENTIALS)) {
                assertThat(session.stat(LONG_PATH)).isNotNull();
                assertThat(session.zk().getData("/large", false, null)).isEqualTo(LARGE);
                assertThat(session.zk().getChildren("/large", false)).hasSize(CHILDREN);
                for (var write : acknowledged.entrySet()) {
                    assertThat(session.stat(write.getKey()).getVersion()).isGreaterThanOrEqualTo(write.getValue());
                }
            }
        }
    }

    /** Moves under load, which must notice nothing. */
    void move(Server server, String provider, String... settings) throws Exception {
        try (Load load = load()) {
            int before = server.log().length();
            edit(server, provider, settings);
            for (String setting : settings) {
                Await.until(
                        setting + " to move",
                        () -> server.log().substring(before).contains("Moved " + setting));
            }
            load.finish(String.join(" and ", settings) + " moved to " + provider);
        }
    }

    /** Kills under load, and finds every write. */
    void crash(Server server) throws Exception {
        try (Load load = load()) {
            server.kill();
            load.abandon();
        }
        cluster.startAll();
        assertWhole();
    }

    /** A kill may come before any automatic checkpoint has finished. */
    static void checkpoint(Server server) throws IOException {
        assertThat(Launcher.shell(server, "storage:checkpoint")).contains("The newest checkpoint is at");
    }

    /** Gives {@code keys} a value in the file now, and at later starts. */
    static void edit(Server server, String value, String... keys) throws IOException {
        server.edit(Stream.of(keys).collect(Collectors.toMap(key -> key, key -> value)));
    }

    /** The names of the providers' folders. */
    static List<String> folders(Server server) throws IOException {
        try (Stream<Path> files = Files.list(server.dataDir().resolve("paddock"))) {
            return files.filter(Files::isDirectory)
                    .map(folder -> folder.getFileName().toString())
                    .filter(name -> name.startsWith("log-") || name.startsWith("snapshots-"))
                    .sorted()
                    .toList();
        }
    }
}
