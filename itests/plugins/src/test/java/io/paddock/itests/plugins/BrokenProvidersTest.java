package io.paddock.itests.plugins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Servers;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.InvalidACLException;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A missing or broken ACL provider or reaper never grants access and never makes replicas differ. */
class BrokenProvidersTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final List<String> THROWABLES = List.of(
            "java.lang.IllegalStateException",
            "java.io.IOException",
            "java.lang.NoClassDefFoundError",
            "java.lang.StackOverflowError",
            "java.lang.Error");

    private static Cluster cluster;
    private final DropIns dropIns = new DropIns();

    @BeforeAll
    static void start() throws Exception {
        cluster = SERVERS.own(Servers.steadyEnsemble().create());
        for (Server server : cluster.servers()) {
            DropIns.place(server, Plugin.throwingScheme());
        }
        cluster.startAll();
    }

    @AfterEach
    void replicasAgree() throws Exception {
        var trees = new ArrayList<Map<String, Stat>>();
        for (Server server : cluster.servers()) {
            try (Client session = Client.on(server)) {
                var tree = new TreeMap<String, Stat>();
                tree.put("/", session.stat("/"));
                for (String name : session.zk().getChildren("/", false)) {
                    tree.put(name, session.mayRead("/" + name) ? session.stat("/" + name) : null);
                }
                trees.add(tree);
            }
        }
        assertThat(trees).containsOnly(trees.get(0));
    }

    @Test
    void whateverACheckThrowsIsADenial() throws Exception {
        try (Client session = Client.on(cluster.followers().get(0)).as("throwing", "nothing")) {
            for (String throwable : THROWABLES) {
                String path = session.createGuarded("/throws-", "throwing", throwable);
                assertThat(List.of(session.mayRead(path), session.mayWrite(path)))
                        .as(throwable)
                        .containsOnly(false);
            }
            assertThat(session.mayWrite(session.createGuarded("/works-", "throwing", "nothing")))
                    .isTrue();
            assertThat(session.states()).containsExactly(KeeperState.SyncConnected);
        }
    }

    @Test
    void whateverALoginThrowsIsARefusal() throws Exception {
        Server leader = cluster.leader();
        for (String throwable : THROWABLES) {
            try (Client session = Client.on(leader).as("throwing", throwable)) {
                Await.until("a refusal", () -> session.states().contains(KeeperState.AuthFailed));
            }
        }
        assertThat(leader.log()).doesNotContain("Exception in thread");
    }

    @Test
    void theLeadersProviderDecidesAWriteForAll() throws Exception {
        Server follower = cluster.followers().get(0);
        dropIns.deploy(follower, Plugin.nameScheme(1));
        try (Client ada = Client.on(follower).as("name", "ada")) {
            assertThatThrownBy(() -> ada.createGuarded("/shouted-", "name", "ADA"))
                    .isInstanceOf(InvalidACLException.class);

            dropIns.deploy(cluster.leader(), Plugin.nameScheme(2));
            String path = ada.createGuarded("/shouted-", "name", "ADA");
            assertThat(ada.mayWrite(path)).isTrue();
            assertThat(ada.mayRead(path)).isFalse();

            dropIns.deploy(follower, Plugin.nameScheme(2));
            dropIns.withdraw(cluster.leader(), Plugin.nameScheme(2));
            assertThat(ada.mayWrite(path)).isFalse();

            for (Server server : cluster.servers()) {
                dropIns.deploy(server, Plugin.nameScheme(3));
                try (Client reader = Client.on(server).as("name", "ada")) {
                    assertThat(reader.stat(path).getVersion()).isEqualTo(1);
                }
            }
        }
    }

    @Test
    void onlyTheLeadersReaperCountsAndOneThatThrowsKeepsTheNode() throws Exception {
        dropIns.deploy(cluster.followers().get(0), Plugin.reaper(1));
        dropIns.deploy(cluster.leader(), Plugin.reaper(2));
        try (var session = Client.on(cluster.followers().get(0))) {
            for (String throwable : THROWABLES) {
                session.create("/" + throwable, CreateMode.CONTAINER);
            }
            session.create("/box-1", CreateMode.CONTAINER);
            session.create("/box-2", CreateMode.CONTAINER);

            Await.until("the leader's reaper", () -> session.stat("/box-2") == null);

            assertThat(session.zk().getChildren("/", false))
                    .containsAll(THROWABLES)
                    .contains("box-1");
            assertThat(cluster.servers()).allMatch(Server::isAlive);
        }
    }
}
