package io.paddock.itests.security;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.client.ZKClientConfig;

/** ZooKeeper's Java client with security settings. */
final class Users {
    private Users() {}

    static ZooKeeper connect(String address, Map<String, String> properties) throws IOException {
        var config = new ZKClientConfig();
        properties.forEach(config::setProperty);
        return new ZooKeeper(address, 30_000, event -> {}, config);
    }

    /** Such as {@code x509:CN=ada}, without the address that every client has. */
    static List<String> identities(ZooKeeper client) throws InterruptedException, KeeperException {
        // Unlike whoAmI, it reports a failure.
        client.exists("/", false);
        return client.whoAmI().stream()
                .filter(identity -> !identity.getAuthScheme().equals("ip"))
                .map(identity -> identity.getAuthScheme() + ":" + identity.getUser())
                .toList();
    }

    /** Creates a node for its creator alone. */
    static void createPrivate(ZooKeeper client, String path) throws InterruptedException, KeeperException {
        client.create(path, new byte[] {1}, ZooDefs.Ids.CREATOR_ALL_ACL, CreateMode.PERSISTENT);
    }
}
