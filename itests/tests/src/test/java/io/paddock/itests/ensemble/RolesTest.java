package io.paddock.itests.ensemble;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.RawClient.Hello;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Servers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RolesTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @Test
    void anObserverServesClientsButDoesNotCountTowardsAQuorum() throws Exception {
        Cluster cluster = SERVERS.start(Servers.steadyEnsemble().observers(1));
        Server observer = cluster.server(4);
        assertThat(observer.mode()).contains("observer");
        try (Client client = SERVERS.connect(observer)) {
            client.zk().exists("/observed", true);
            SERVERS.dial(cluster.leader()).withSession().call(Request.create("/observed", CreateMode.PERSISTENT));
            client.create("/through-observer");
            Await.until("the event", () -> client.events().contains("NodeCreated /observed"));
        }

        observer.kill();
        cluster.followers().get(0).kill();

        SERVERS.dial(cluster.leader()).withSession().call(Opcode.DELETE.with("/through-observer", 0));
    }

    @Test
    void aLeaderThatDoesNotServeLeavesClientsToItsFollowers() throws Exception {
        Cluster cluster =
                SERVERS.own(Servers.steadyEnsemble().set("leaderServes", "no").create());
        cluster.servers().forEach(Server::start);
        Await.until("two followers", () -> cluster.followers().size() == 2);
        var others = new ArrayList<>(cluster.servers());
        others.removeAll(cluster.followers());

        assertThat(SERVERS.dial(others.get(0)).greet(Hello.fresh(30_000))).isEmpty();
        assertThat(SERVERS.connect(cluster.connectString(), Duration.ofSeconds(30))
                        .create("/served"))
                .isEqualTo("/served");
    }

    @Test
    void aServerWithoutAQuorumServesReadOnlyClientsUntilTheQuorumReturns() throws Exception {
        Cluster cluster = SERVERS.start(Servers.plan()
                .voters(3)
                .partitionable()
                .set("localSessionsEnabled", "true")
                .jvmFlags("-Dreadonlymode.enabled=true"));
        Server alone = cluster.followers().get(0);
        SERVERS.dial(alone).withSession().call(Request.create("/committed", CreateMode.PERSISTENT));
        assertThat(alone.ask("isro")).isEqualTo("rw");

        cluster.network().cut(alone, cluster.servers());

        Await.until("read-only mode", () -> alone.hasMode("read-only"));
        assertThat(alone.ask("isro")).isEqualTo("ro");
        assertThat(SERVERS.dial(alone).greet(Hello.fresh(30_000))).isEmpty();
        Client reader = SERVERS.own(Client.open(alone.connectString(), Duration.ofSeconds(30), true))
                .awaitConnected();
        assertThat(reader.states()).containsExactly(KeeperState.ConnectedReadOnly);
        assertThat(reader.exists("/committed")).isTrue();
        assertThatThrownBy(() -> reader.create("/refused")).isInstanceOf(KeeperException.NotReadOnlyException.class);

        cluster.network().heal();

        reader.awaitState(KeeperState.SyncConnected);
        assertThat(reader.create("/accepted")).isEqualTo("/accepted");
    }

    @Test
    void withLinearizableReadsACutOffServerWaitsRatherThanAnswerFromThePast() throws Exception {
        Cluster cluster = SERVERS.start(Servers.steadyEnsemble().partitionable().set("linearizableReads", "true"));
        Server behind = cluster.followers().get(0);
        RawClient reader = SERVERS.dial(behind).withSession();
        RawClient writer = SERVERS.dial(cluster.leader()).withSession();
        cluster.network().cut(behind, cluster.servers());
        writer.call(Request.create("/recent", CreateMode.PERSISTENT));

        reader.send(List.of(Opcode.EXISTS.with("/recent", false)));
        Await.pause(Duration.ofMillis(500));
        cluster.network().heal();

        assertThat(reader.receive().orElseThrow().error()).isZero();
    }
}
