package io.paddock.itests.standalone;

import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Servers;
import java.time.Duration;
import java.util.List;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReapingTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static Server server;
    private Client client;

    @BeforeAll
    static void startServer() {
        server = SERVERS.start(plan()).server(1);
    }

    private static Cluster.Plan plan() {
        return Servers.plan().jvmFlags("-Dznode.container.checkIntervalMs=50");
    }

    @BeforeEach
    void connect() {
        client = SERVERS.connect(server);
    }

    @Test
    void aContainerGoesWithItsLastChildButNotBeforeItsFirst() throws Exception {
        client.create("/unused", CreateMode.CONTAINER);
        client.create("/occupied", CreateMode.CONTAINER);
        client.create("/occupied/child");
        client.create("/outer", CreateMode.CONTAINER);
        client.create("/outer/inner", CreateMode.CONTAINER);
        Client visitor = SERVERS.connect(server);
        visitor.create("/outer/inner/child", CreateMode.EPHEMERAL);
        client.zk().exists("/outer", true);

        visitor.close();

        Await.until("the containers to go", () -> client.events().contains("NodeDeleted /outer"));
        assertThat(client.exists("/unused")).isTrue();
        assertThat(client.exists("/occupied")).isTrue();
    }

    @Test
    void aTtlNodeGoesOnlyOnceItsTimeHasPassedSinceItsLastChange() throws Exception {
        long ttl = 2_000;
        createTtl(client, "/refreshed", ttl);
        Await.pause(Duration.ofMillis(300));
        long changed = client.zk().setData("/refreshed", new byte[1], -1).getMtime();

        Await.until("the node to go", () -> !client.exists("/refreshed"));

        assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(changed + ttl);
    }

    @Test
    void aTtlNodeWaitsForItsChildren() throws Exception {
        client.zk()
                .multi(List.of(
                        Op.create("/parent", null, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT_WITH_TTL.toFlag(), 1),
                        Op.create("/parent/child", null, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT)));
        createTtl(client, "/canary", 100);
        Await.until("a younger node to go", () -> !client.exists("/canary"));

        client.zk().delete("/parent/child", -1);

        Await.until("the parent to go", () -> !client.exists("/parent"));
    }

    @Test
    void reapingCarriesOnAfterARestart() throws Exception {
        Server restarted = SERVERS.start(plan()).server(1);
        RawClient before = SERVERS.dial(restarted).withSession();
        before.call(Opcode.CREATE_CONTAINER.with("/container", null, Request.OPEN, CreateMode.CONTAINER.toFlag()));
        before.call(Request.create("/container/child", CreateMode.PERSISTENT));
        before.call(
                Opcode.CREATE_TTL.with("/ttl", null, Request.OPEN, CreateMode.PERSISTENT_WITH_TTL.toFlag(), 1_000L));

        Client after = SERVERS.connect(restarted.restart());
        after.zk().delete("/container/child", -1);

        Await.until("both nodes to go", () -> !after.exists("/container") && !after.exists("/ttl"));
    }

    @Test
    void ttlNodesCanBeSwitchedOff() {
        Client refused = SERVERS.connect(
                SERVERS.start(plan().set("extendedTypesEnabled", "false")).server(1));
        assertThatThrownBy(() -> createTtl(refused, "/ttl", 1_000))
                .isInstanceOf(KeeperException.UnimplementedException.class);
    }

    private static void createTtl(Client client, String path, long ttlMillis) throws Exception {
        client.zk().create(path, null, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT_WITH_TTL, null, ttlMillis);
    }
}
