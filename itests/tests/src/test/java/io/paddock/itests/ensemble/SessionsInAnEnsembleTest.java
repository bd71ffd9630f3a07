package io.paddock.itests.ensemble;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.RawClient.Hello;
import io.paddock.itests.support.RawClient.Welcome;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Servers;
import java.time.Duration;
import java.util.List;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class SessionsInAnEnsembleTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static Server leader;
    private static List<Server> followers;

    @BeforeAll
    static void startServers() {
        Cluster cluster = SERVERS.start(Servers.steadyEnsemble().jvmFlags("-Dznode.container.checkIntervalMs=50"));
        leader = cluster.leader();
        followers = cluster.followers();
    }

    @Test
    void aMovedSessionCannotWriteThroughItsFormerServer() throws Exception {
        RawClient former = SERVERS.dial(followers.get(0));
        Welcome session = former.open(Hello.fresh(30_000));
        long seen = former.call(Request.create("/moving", CreateMode.EPHEMERAL)).zxid();

        RawClient current = SERVERS.dial(followers.get(1));
        SERVERS.dial(followers.get(1)).withSession().call(Opcode.SYNC.with("/"));
        assertThat(current.open(session.resume().havingSeen(seen)).sessionId()).isEqualTo(session.sessionId());

        assertThat(former.attempt(Request.create("/stale", CreateMode.PERSISTENT)))
                .isEmpty();
        current.call(Opcode.SET_DATA.with("/moving", null, 0));
        assertThat(SERVERS.connect(leader).existsAfterSync("/stale")).isFalse();
    }

    @Test
    void aSessionThatOnlyReadsOnAFollowerLivesUntilItFallsSilent() throws Exception {
        var timeout = Duration.ofSeconds(6);
        RawClient reader = SERVERS.dial(followers.get(0));
        reader.open(Hello.fresh((int) timeout.toMillis()));
        reader.call(Request.create("/reader", CreateMode.EPHEMERAL));
        Client witness = SERVERS.connect(leader);

        long beforeLastContact = 0;
        for (int i = 0; i < 48; i++) {
            Await.pause(timeout.dividedBy(40));
            beforeLastContact = System.nanoTime();
            reader.call(Opcode.EXISTS.with("/reader", false));
        }
        Await.until("the session to expire", () -> !witness.exists("/reader"));

        Duration lived = Duration.ofNanos(System.nanoTime() - beforeLastContact);
        System.out.println("Expiry on a follower came " + lived.minus(timeout).toMillis() + " ms after the deadline");
        assertThat(lived).isGreaterThanOrEqualTo(timeout);
    }

    @Test
    void aContainerEmptiedThroughAFollowerIsReaped() throws Exception {
        Client client = SERVERS.connect(followers.get(0));
        client.create("/container", CreateMode.CONTAINER);
        client.zk().delete(client.create("/container/child"), -1);
        Await.until("the container to go", () -> !client.exists("/container"));
    }
}
