package io.paddock.itests.migration;

import static io.paddock.itests.migration.Installations.assertZooKeeperIsFencedOff;
import static io.paddock.itests.migration.Installations.contents;
import static io.paddock.itests.migration.Installations.paddock;
import static io.paddock.itests.migration.Installations.replace;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Programs.Result;
import io.paddock.itests.support.Servers;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooDefs.Ids;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One server goes from ZooKeeper to Paddock and back, under a client that keeps its session. */
class ThereAndBackTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @Test
    void eachProductStartsWhereTheOtherStoppedAndThenKeepsItOut() throws Exception {
        goThereAndBack("file");
    }

    @Test
    @Tag("long")
    void theSameHoldsWithAnotherProviderAndForASecondTakeover() throws Exception {
        Server server = goThereAndBack("lmdb");
        ZooKeeper zk = SERVERS.connect(server).as("digest", "ada:secret").zk();
        zk.create("/later", null, Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        var before = Listing.of(zk);
        server.terminate();
        Files.delete(server.dataDir().resolve("paddock"));
        Files.delete(logDirOf(server).resolve("paddock"));
        replace(server, Product.PADDOCK).awaitServing();

        assertThat(Listing.afterSync(zk)).isEqualTo(before);
    }

    private static Server goThereAndBack(String snapshotStore) throws Exception {
        Server server = SERVERS.own(Installations.zooKeeper().create()).server(1);
        server.set("dataLogDir", logDirOf(server).toString())
                .set("preAllocSize", "64")
                .set("commitLogCount", "100")
                .set("features", "-migration")
                .set("snapshotStore", snapshotStore);
        Client client = SERVERS.connect(server.start().awaitServing());
        fill(client);
        var atZooKeeper = Listing.of(client.zk());
        var files = contents(server.dataDir());

        Result check = paddock("check", server);
        assertThat(check.output())
                .contains(
                        "Ignored settings: commitLogCount",
                        "(1 ephemeral, 1 container, 1 TTL), 1 session and",
                        "digest matches",
                        "Import: about");
        assertThat(check.status()).isZero();
        assertThat(contents(server.dataDir())).isEqualTo(files);

        var logs = contents(logDirOf(server).resolve("version-2"));
        replace(server, Product.PADDOCK).awaitServing();
        assertThat(Listing.afterSync(client.zk())).isEqualTo(atZooKeeper);
        assertThat(client.create("/queue/item-", CreateMode.PERSISTENT_SEQUENTIAL))
                .isEqualTo("/queue/item-0000000002");
        assertThat(contents(logDirOf(server).resolve("version-2.imported"))).isEqualTo(logs);
        var atPaddock = Listing.of(client.zk());

        assertZooKeeperIsFencedOff(server.kill());
        Result export = paddock("export", server);
        assertThat(export.output()).contains("can resume: 1", "extendedTypesEnabled=true");
        assertThat(export.status()).isZero();
        assertThat(paddock("run", server).output()).contains("as paddock export leaves it");

        replace(server, Product.ZOOKEEPER).awaitServing();
        assertThat(Listing.afterSync(client.zk())).isEqualTo(atPaddock);
        assertThat(client.create("/queue/item-", CreateMode.PERSISTENT_SEQUENTIAL))
                .isEqualTo("/queue/item-0000000003");
        assertThat(client.states()).doesNotContain(KeeperState.Expired);
        return server;
    }

    private static Path logDirOf(Server server) {
        return server.dataDir().resolveSibling("logs");
    }

    private static void fill(Client client) throws KeeperException, InterruptedException {
        ZooKeeper zk = client.as("digest", "ada:secret").zk();
        client.create("/queue", CreateMode.CONTAINER);
        client.create("/queue/item-", CreateMode.EPHEMERAL_SEQUENTIAL);
        zk.delete(client.create("/queue/item-", CreateMode.PERSISTENT_SEQUENTIAL), -1);
        zk.create("/ttl", null, Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT_WITH_TTL, null, 3_600_000);
        client.create("/private-é");
        zk.setData("/private-é", new byte[] {1, 2}, 0);
        zk.setACL("/private-é", Ids.CREATOR_ALL_ACL, 0);
    }
}
