package io.paddock.itests.ensemble;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Servers;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryForever;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.server.auth.DigestAuthenticationProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ReconfigTest {
    private static final String CREDENTIALS = "super:secret";

    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @Test
    void oneServerGrowsToThreeAndBackWhileCuratorFollows() throws Exception {
        Cluster cluster = start(Servers.plan().set("standaloneEnabled", "false"));
        Server first = cluster.server(1);
        String operatorsFile = Files.readString(first.configFile());
        Client admin = admin(first);
        admin.create("/kept");
        CuratorFramework curator =
                SERVERS.own(CuratorFrameworkFactory.newClient(first.connectString(), new RetryForever(100)));
        curator.start();
        curator.create().withMode(CreateMode.EPHEMERAL).forPath("/curator");

        Server second = join(admin, cluster.addServer());
        Server third = join(admin, cluster.addServer());

        assertThat(members(admin)).containsExactly(first.memberLine(), second.memberLine(), third.memberLine());
        awaitConnectString(curator, first, second, third);

        Client lastAdmin = admin(third);
        lastAdmin.zk().reconfigure(null, "1", null, -1, null);
        awaitConnectString(curator, second, third);
        first.kill();
        Await.until("the second server to be removed", () -> {
            lastAdmin.zk().reconfigure(null, "2", null, -1, null);
            return true;
        });
        awaitConnectString(curator, third);
        second.kill();

        assertThat(members(lastAdmin)).containsExactly(third.memberLine());
        assertThat(Files.readString(first.configFile())).isEqualTo(operatorsFile);
        third.restart();
        curator.delete().forPath("/kept");
        curator.delete().forPath("/curator");
    }

    @Test
    void aChangeThatIsUnauthorisedOutdatedOrWithoutAQuorumIsRefused() throws Exception {
        Cluster cluster = start(Servers.steadyEnsemble());
        Server leader = cluster.leader();
        Client admin = admin(leader);
        Client stranger = SERVERS.connect(leader);
        List<String> before = members(admin);
        String follower = Integer.toString(cluster.followers().get(0).id());

        assertThatThrownBy(() -> stranger.zk().reconfigure(null, follower, null, -1, null))
                .isInstanceOf(KeeperException.NoAuthException.class);
        assertThatThrownBy(() -> admin.zk().reconfigure(null, follower, null, 12345, null))
                .isInstanceOf(KeeperException.BadVersionException.class);
        assertThatThrownBy(() -> admin.zk().reconfigure("server.9=nonsense", null, null, -1, null))
                .isInstanceOf(KeeperException.BadArgumentsException.class);
        String mostlyAbsent = String.join(
                ",",
                leader.memberLine(),
                cluster.addServer().memberLine(),
                cluster.addServer().memberLine());
        assertThatThrownBy(() -> admin.zk().reconfigure(null, null, mostlyAbsent, -1, null))
                .isInstanceOf(KeeperException.NewConfigNoQuorum.class);

        assertThat(members(admin)).hasSize(3).isEqualTo(before);
    }

    @Test
    void aStandaloneServerGrowsToThreeByItsFiles() throws Exception {
        Cluster cluster = SERVERS.start(Servers.plan());
        Server first = cluster.server(1);
        SERVERS.dial(first).withSession().call(Request.create("/kept", CreateMode.PERSISTENT));
        first.terminate();
        cluster.addServer();
        cluster.addServer();

        cluster.listAllInEveryFile().startAll();

        Await.until(
                "three members",
                () -> members(SERVERS.connect(first)).size() == 3
                        && cluster.followers().size() == 2);
        first.kill();
        SERVERS.dial(cluster.leader()).withSession().call(Opcode.DELETE.with("/kept", 0));
    }

    private static Cluster start(Cluster.Plan plan) throws Exception {
        return SERVERS.start(plan.set("reconfigEnabled", "true")
                .set(
                        "DigestAuthenticationProvider.superDigest",
                        DigestAuthenticationProvider.generateDigest(CREDENTIALS)));
    }

    private static Client admin(Server server) {
        return SERVERS.connect(server).as("digest", CREDENTIALS);
    }

    /** The change is refused until the newcomer has caught up. */
    private static Server join(Client admin, Server newcomer) {
        newcomer.start();
        Await.until(newcomer + " to be let in", () -> {
            admin.zk().reconfigure(newcomer.memberLine(), null, null, -1, null);
            return true;
        });
        return newcomer.awaitServing();
    }

    private static List<String> members(Client client) throws KeeperException, InterruptedException {
        return new String(client.zk().getConfig(false, null), UTF_8)
                .lines()
                .filter(line -> line.startsWith("server."))
                .toList();
    }

    private static void awaitConnectString(CuratorFramework curator, Server... members) {
        Set<String> expected = Stream.of(members).map(Server::connectString).collect(Collectors.toSet());
        Await.until(
                "Curator to use " + expected,
                () -> Set.of(curator.getZookeeperClient()
                                .getCurrentConnectionString()
                                .split(",", -1))
                        .equals(expected));
    }
}
