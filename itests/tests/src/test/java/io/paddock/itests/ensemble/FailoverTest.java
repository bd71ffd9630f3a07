package io.paddock.itests.ensemble;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.drill.CrashLoop;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.RawClient.Hello;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.zookeeper.CreateMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FailoverTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @Test
    void clientsOfTheSurvivorsKeepTheirConnectionsAndEachWriteHappensOnce() throws Exception {
        Cluster cluster = SERVERS.start(Servers.plan().voters(3));
        List<Consumer<Server>> faults = List.of(Server::kill, Server::terminate, Server::freeze);
        for (Consumer<Server> fault : faults) {
            Server leader = cluster.leader();
            var writers = new ArrayList<PipelinedWriter>();
            for (Server follower : cluster.servers()) {
                if (follower.id() != leader.id()) {
                    writers.add(SERVERS.own(new PipelinedWriter(SERVERS.connect(follower))));
                }
            }
            writers.forEach(PipelinedWriter::awaitProgress);

            fault.accept(leader);

            assertThat(cluster.leader()).isNotSameAs(leader);
            for (PipelinedWriter writer : writers) {
                writer.awaitProgress();
                writer.stopAndVerify();
            }
            leader.restart();
        }
    }

    @Test
    void aLeaderHandsOverBeforeItExitsOnSigterm() {
        Cluster cluster = SERVERS.start(Servers.steadyEnsemble());
        Server leader = cluster.leader();

        leader.terminate();

        assertThat(cluster.leader().log()).contains("leader " + leader.id() + " stepped down");
    }

    @Test
    void aClientOfACutOffServerIsDisconnectedBeforeItsSessionExpires() throws Exception {
        Cluster cluster = SERVERS.start(Servers.plan().voters(3).partitionable());
        Server cutOff = cluster.leader();
        Client rival = SERVERS.connect(cluster.followers().get(0));
        RawClient holder = SERVERS.dial(cutOff);
        holder.open(Hello.fresh(4_000));
        holder.call(Request.create("/lock", CreateMode.EPHEMERAL));
        assertThat(rival.existsAfterSync("/lock")).isTrue();

        cluster.network().cut(cutOff, cluster.servers());

        Await.until(
                "the holder to be disconnected",
                () -> holder.attempt(Opcode.PING.with()).isEmpty());
        assertThat(rival.existsAfterSync("/lock")).isTrue();
        Await.until("the session to expire", () -> !rival.exists("/lock"));
    }

    @Test
    void aServerWithoutAQuorumSaysSoAndTakesNoSession() throws IOException {
        Cluster cluster = SERVERS.start(Servers.plan().voters(3));
        Server last = cluster.leader();
        cluster.followers().forEach(Server::kill);

        Await.until("the leader to step down", () -> last.mode().isEmpty());

        assertThat(last.ask("srvr")).isEqualTo("This ZooKeeper instance is not currently serving requests\n");
        assertThat(last.ask("ruok")).isEqualTo("imok");
        assertThat(SERVERS.dial(last).greet(Hello.fresh(4_000))).isEmpty();
    }

    @Test
    void aWipedMemberCannotVoteAnAcknowledgedWriteAway() throws Exception {
        Cluster cluster = SERVERS.start(Servers.steadyEnsemble());
        Server leader = cluster.leader();
        Server stale = cluster.followers().get(0).kill();
        Server wiped = cluster.followers().get(0);
        SERVERS.dial(leader).withSession().call(Request.create("/precious", CreateMode.PERSISTENT));
        leader.kill();
        wiped.wipe();

        for (Server server : List.of(stale, wiped)) {
            server.start();
            Await.until(server + " to listen", () -> server.ask("ruok").equals("imok"));
        }
        Await.pause(Duration.ofSeconds(2));
        assertThat(stale.mode()).isEmpty();
        assertThat(wiped.mode()).isEmpty();

        cluster.startAll();
        cluster.leader().kill();
        for (Server server : cluster.servers()) {
            if (server.isAlive()) {
                assertThat(SERVERS.connect(server).existsAfterSync("/precious")).isTrue();
            }
        }
    }

    @Test
    void noAcknowledgedWriteIsLostWhenAllServersAreKilledAtOnce() throws Exception {
        CrashLoop.run(SERVERS, Servers.plan().voters(3), 2);
    }
}
