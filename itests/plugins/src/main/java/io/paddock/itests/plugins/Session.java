package io.paddock.itests.plugins;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.harness.Await;
import io.paddock.harness.Server;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.NoAuthException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher.Event.EventType;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooDefs.Ids;
import org.apache.zookeeper.ZooDefs.Perms;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** ZooKeeper's Java client, tied to one server, with a record of what it has told its application. */
final class Session implements AutoCloseable {
    final List<KeeperState> states = new CopyOnWriteArrayList<>();
    final List<String> watchedPaths = new CopyOnWriteArrayList<>();
    final ZooKeeper zk;

    Session(Server server) throws IOException {
        zk = new ZooKeeper(server.connectString(), 30_000, this::record);
        Await.until("a session on " + server, () -> !states.isEmpty());
    }

    Session as(String scheme, String credentials) {
        zk.addAuthInfo(scheme, credentials.getBytes(UTF_8));
        return this;
    }

    String create(String path, CreateMode mode) throws KeeperException, InterruptedException {
        return zk.create(path, new byte[0], Ids.OPEN_ACL_UNSAFE, mode);
    }

    /** Creates a node that only the given id may use, with a number after {@code prefix}. */
    String createGuarded(String prefix, String scheme, String id) throws KeeperException, InterruptedException {
        // The client asks the list whether it contains null, which List.of forbids.
        List<ACL> acl = Arrays.asList(new ACL(Perms.ALL, new Id(scheme, id)));
        return zk.create(prefix, new byte[0], acl, CreateMode.PERSISTENT_SEQUENTIAL);
    }

    /** The node's stat, or null, once this server has caught up. */
    @Nullable
    Stat stat(String path) throws KeeperException, InterruptedException {
        zk.sync(path);
        return zk.exists(path, false);
    }

    /** Whether the node may be read, once this server has caught up. */
    boolean mayRead(String path) throws KeeperException, InterruptedException {
        zk.sync(path);
        return isAllowed(() -> zk.getData(path, false, null));
    }

    boolean mayWrite(String path) throws KeeperException, InterruptedException {
        return isAllowed(() -> zk.setData(path, new byte[0], -1));
    }

    private static boolean isAllowed(Request request) throws KeeperException, InterruptedException {
        try {
            request.send();
            return true;
        } catch (NoAuthException denied) {
            return false;
        }
    }

    private void record(WatchedEvent event) {
        if (event.getType() == EventType.None) {
            states.add(event.getState());
        } else {
            watchedPaths.add(event.getPath());
        }
    }

    @Override
    public void close() {
        try {
            zk.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private interface Request {
        void send() throws KeeperException, InterruptedException;
    }
}
