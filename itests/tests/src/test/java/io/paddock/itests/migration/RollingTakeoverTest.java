package io.paddock.itests.migration;

import static io.paddock.itests.migration.Installations.assertZooKeeperIsFencedOff;
import static io.paddock.itests.migration.Installations.paddock;
import static io.paddock.itests.migration.Installations.replace;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.drill.Folders;
import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Servers;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real ZooKeeper ensembles become Paddock ensembles, one member at a time, under load. */
@Tag("long")
class RollingTakeoverTest {
    private static final String WAITING = "waits for a majority of the voters to run Paddock";
    private static final Pattern POSITION = Pattern.compile("Position: epoch (\\d+), zxid 0x(\\p{XDigit}+)");

    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @ParameterizedTest(name = "{0} members, the leader as number {1}")
    @CsvSource({"3, 1", "3, 2", "3, 3", "5, 1", "5, 5"})
    void noWriteSessionWatchOrLockIsLost(int size, int leadersTurn) throws Exception {
        Cluster cluster = start(size);
        var application = SERVERS.own(new Application(cluster.connectString()));
        List<Server> remaining = new ArrayList<>(cluster.servers());
        for (int turn = 1; turn <= size; turn++) {
            application.assertAlive();
            Server leader = cluster.leader();
            boolean wantsLeader = turn == leadersTurn;
            Server next = remaining.stream()
                    .filter(server -> server.equals(leader) == wantsLeader)
                    .findFirst()
                    .orElse(remaining.get(0));
            remaining.remove(next);
            replace(next, Product.PADDOCK);
            if (turn <= size / 2) {
                awaitWaiting(next);
                assertThat(next.dataDir().resolve("version-2")).isDirectory();
            } else {
                next.awaitServing();
            }
        }
        assertEveryMemberHas(cluster, application.finish());

        Server fenced = cluster.followers().get(0);
        fenced.terminate();
        assertZooKeeperIsFencedOff(fenced);
        replace(fenced, Product.PADDOCK).awaitServing();
    }

    @Test
    void aWaitingMemberServesNobodyAndCanGoBackToZooKeeper() throws Exception {
        Cluster cluster = start(3, "-Dreadonlymode.enabled=true");
        var application = SERVERS.own(new Application(cluster.connectString()));
        Server leader = cluster.leader();
        String epoch = Files.readString(leader.dataDir().resolve("version-2/currentEpoch"));
        Server first = cluster.followers().get(0);
        awaitWaiting(replace(first, Product.PADDOCK));
        application.assertAlive();
        assertThat(first.mode()).isEmpty();
        assertThat(leader.dataDir().resolve("version-2/currentEpoch")).hasContent(epoch);

        replace(first, Product.ZOOKEEPER);
        Await.until("ZooKeeper to follow again", () -> first.hasMode("follower"));
        application.assertAlive();
        // The second import is the only one to hold the writes since the first.
        Server second = cluster.followers().stream()
                .filter(server -> !server.equals(first))
                .findAny()
                .orElseThrow();
        awaitWaiting(replace(second, Product.PADDOCK));
        application.assertAlive();
        replace(first, Product.PADDOCK);
        application.assertAlive();
        replace(leader, Product.PADDOCK);

        assertEveryMemberHas(cluster, application.finish());
    }

    @Test
    void anEnsembleGoesBackToZooKeeperWithTheSessionsThatCameFromIt() throws Exception {
        Cluster cluster = start(3);
        var application = SERVERS.own(new Application(cluster.connectString()));
        cluster.servers().forEach(server -> replace(server, Product.PADDOCK));
        cluster.servers().forEach(Server::awaitServing);
        Client newcomer = SERVERS.connect(cluster.connectString(), Duration.ofSeconds(30));
        application.assertAlive();

        cluster.servers().forEach(Server::kill);
        TreeMap<String, Server> byPosition = new TreeMap<>();
        for (Server server : cluster.servers()) {
            Matcher position = POSITION.matcher(paddock("export", server).output());
            assertThat(position.find()).isTrue();
            byPosition.put("%10s%16s".formatted(position.group(1), position.group(2)), server);
        }
        Server newest = byPosition.lastEntry().getValue();
        for (Server server : cluster.servers()) {
            if (!server.equals(newest)) {
                Folders.delete(server.dataDir().resolve("version-2"));
                Installations.copy(
                        newest.dataDir().resolve("version-2"), server.dataDir().resolve("version-2"));
            }
        }
        cluster.servers().forEach(server -> replace(server, Product.ZOOKEEPER));

        assertEveryMemberHas(cluster, application.finish());
        newcomer.awaitState(org.apache.zookeeper.Watcher.Event.KeeperState.Expired);
    }

    private static Cluster start(int size, String... flags) {
        Cluster cluster = SERVERS.start(Installations.zooKeeper()
                .voters(size)
                .jvmFlags(flags)
                .set("snapCount", "300")
                .set("preAllocSize", "64"));
        Await.until("every member to sync", () -> cluster.followers().size() == size - 1);
        return cluster;
    }

    private static void awaitWaiting(Server server) {
        server.awaitLog(WAITING);
    }

    private static void assertEveryMemberHas(Cluster cluster, Set<String> written) throws Exception {
        Set<SortedMap<String, String>> trees = new HashSet<>();
        for (Server server : cluster.servers()) {
            ZooKeeper zk = SERVERS.connect(server.awaitServing()).zk();
            trees.add(Listing.afterSync(zk));
            assertThat(Set.copyOf(zk.getChildren("/written", false))).isEqualTo(written);
            assertThat(zk.getChildren("/", false)).containsOnly("zookeeper", "written", "signal", "lock", "finale");
            assertThat(zk.getChildren("/lock", false)).hasSize(1);
        }
        assertThat(trees).hasSize(1);
    }
}
