package io.paddock.itests.migration;

import static io.paddock.itests.migration.Installations.assertZooKeeperIsFencedOff;
import static io.paddock.itests.migration.Installations.paddock;
import static io.paddock.itests.migration.Installations.replace;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Repository;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each release of ZooKeeper is killed under load while it writes a snapshot. The drill profile fetches the old ones. */
@Tag("long")
class ReleasesTest {
    private static final Path RELEASES = Repository.ROOT.resolve("itests/tests/target/zookeeper-releases");

    private static final String NO_LOG4J = "-Dzookeeper.jmx.log4j.disable=true";

    /** A snapshot takes 16 MB, and a sound one is never this short. */
    private static final long TORN_BELOW_BYTES = 15_000_000;

    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @ParameterizedTest(name = "{0} {1}")
    @CsvSource({"3.4.14, ''", "3.6.4, snappy", "3.8.4, gz", "3.9.6, ''"})
    void theImportIsTheTreeThatTheReleaseItselfRecovers(String release, String compression) throws Exception {
        Server original = serverOf(release, compression);
        crashInASnapshot(original.set("snapCount", "2000"), !release.startsWith("3.4"));
        Server twin = serverOf(release, compression);
        Installations.copy(
                original.dataDir().resolve("version-2"), twin.dataDir().resolve("version-2"));
        var recovered = listing(twin.start());
        twin.kill();

        assertThat(listing(replace(original, Product.PADDOCK))).isEqualTo(recovered);
        assertThat(original.log())
                .contains("is unfinished", release.startsWith("3.4") ? "no digest" : "digest matches");

        original.kill();
        // Run by root, a standalone 3.4 gets as far as the first session, which it cannot log.
        try (Client client = Client.open(original.connectString(), Duration.ofSeconds(30), false)) {
            assertZooKeeperIsFencedOff(original, jarsOf(release));
            assertThat(client.states()).isEmpty();
        }
        if (release.compareTo("3.8") > 0) {
            assertThat(paddock("export", original).status()).isZero();
            assertThat(listing(original.start())).isEqualTo(recovered);
        }
    }

    @Test
    void aYoungDirectoryOfTheOldestReleaseHasOnlyALog() throws Exception {
        Server server = serverOf("3.4.14", "");
        Client client = SERVERS.connect(server.start().awaitServing());
        client.create("/mine", CreateMode.EPHEMERAL);
        var before = Listing.of(client.zk());
        assertThat(Installations.contents(server.dataDir()).keySet()).noneMatch(name -> name.contains("snapshot"));
        replace(server, Product.PADDOCK);

        assertThat(Listing.afterSync(client.zk())).isEqualTo(before);
    }

    @Test
    void anEnsembleOfTheOldestReleaseIsTakenOverAndFencedOff() throws Exception {
        Cluster cluster = SERVERS.own(
                Installations.zooKeeper().voters(3).jvmFlags(NO_LOG4J).create());
        for (Server server : cluster.servers()) {
            server.runAs(Product.ZOOKEEPER, jarsOf("3.4.14"))
                    .set("clientPortAddress", server.address().getAddress().getHostAddress())
                    .set("clientPort", Integer.toString(server.address().getPort()));
            cluster.servers()
                    .forEach(peer ->
                            server.set("server." + peer.id(), peer.memberLine().split("[=;]", -1)[1]));
        }
        Client client = SERVERS.connect(cluster.startAll().connectString(), Duration.ofSeconds(40));
        client.create("/mine", CreateMode.EPHEMERAL);
        var before = Listing.of(client.zk());
        cluster.servers().forEach(server -> replace(server, Product.PADDOCK));
        cluster.servers().forEach(Server::awaitServing);

        assertThat(Listing.afterSync(client.zk())).isEqualTo(before);
        assertZooKeeperIsFencedOff(cluster.server(1).kill(), jarsOf("3.4.14"));
    }

    private static Server serverOf(String release, String compression) throws IOException {
        Cluster.Plan plan =
                Installations.zooKeeper().set("maxSessionTimeout", "600000").jvmFlags(NO_LOG4J);
        if (!compression.isEmpty()) {
            plan.set("snapshot.compression.method", compression);
        }
        return SERVERS.own(plan.create()).server(1).runAs(Product.ZOOKEEPER, jarsOf(release));
    }

    /** None for the release that the harness runs anyway. */
    private static Path[] jarsOf(String release) throws IOException {
        try (Stream<Path> jars = Files.list(RELEASES)) {
            Path[] found = jars.filter(jar -> jar.toString().endsWith(release + ".jar"))
                    .toArray(Path[]::new);
            assertThat(found.length == 0).isEqualTo(release.equals("3.9.6"));
            return found;
        }
    }

    private static void crashInASnapshot(Server server, boolean hasContainers) throws Exception {
        for (int attempt = 0; attempt == 0 || !isTorn(newestSnapshot(server)); attempt++) {
            assertThat(attempt).as("kills that missed the snapshot").isLessThan(10);
            server.start().awaitServing();
            try (Client client = connect(server)) {
                var churn = new Churn(client.zk(), attempt, hasContainers);
                if (attempt == 0) {
                    churn.fill();
                }
                // Two fuzzy snapshots are finished first, and a session ends, with its ephemerals, during each.
                for (int snapshots = 0; snapshots < 3; snapshots++) {
                    Client passing = connect(server);
                    passing.create("/passing-" + attempt + snapshots, CreateMode.EPHEMERAL);
                    for (Path seen = newestSnapshot(server); seen.equals(newestSnapshot(server)); ) {
                        churn.step();
                    }
                    if (snapshots == 2) {
                        server.kill();
                    }
                    passing.close();
                }
            }
        }
    }

    private static Client connect(Server server) {
        return Client.open(server.connectString(), Duration.ofMinutes(10), false)
                .awaitConnected();
    }

    private static Path newestSnapshot(Server server) throws IOException {
        try (Stream<Path> files = Files.list(server.dataDir().resolve("version-2"))) {
            return files.filter(file -> file.getFileName().toString().startsWith("snapshot."))
                    .max(Comparator.comparingLong(
                            file -> Long.parseLong(file.getFileName().toString().split("\\.", -1)[1], 16)))
                    .orElse(server.dataDir());
        }
    }

    private static boolean isTorn(Path snapshot) throws IOException {
        return Files.size(snapshot) < TORN_BELOW_BYTES;
    }

    private static SortedMap<String, String> listing(Server server) throws Exception {
        try (Client client = connect(server.awaitServing())) {
            return Listing.of(client.as("digest", Churn.LOGIN).zk());
        }
    }
}
