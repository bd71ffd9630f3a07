package io.paddock.itests.ensemble;

import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Servers;
import java.util.Map;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

final class TreeLimitTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @Test
    void theLeaderStopsTheTreeAtAFollowersLimitAndStillServesReadsAndDeletes() throws Exception {
        Cluster cluster = SERVERS.start(Servers.steadyEnsemble());
        Server small = cluster.followers().get(0);
        Client client = SERVERS.connect(cluster.followers().get(1));
        assertThat(createsMegabyte(client, "/first")).isTrue();

        small.edit(Map.of("treeMemoryLimitInMb", "1"));
        Await.until("a refusal", () -> {
            boolean created = createsMegabyte(client, "/second");
            if (created) {
                client.zk().delete("/second", -1);
            }
            return !created;
        });
        assertThat(cluster.leader().log()).contains("the memory of server " + small.id());

        assertThat(SERVERS.connect(small).existsAfterSync("/first")).isTrue();
        client.zk().delete("/first", -1);
        assertThat(createsMegabyte(client, "/second")).isTrue();
    }

    private static boolean createsMegabyte(Client client, String path) throws Exception {
        try {
            client.zk().create(path, new byte[1_000_000], OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
            return true;
        } catch (KeeperException.QuotaExceededException full) {
            return false;
        }
    }
}
