package io.paddock.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import io.paddock.harness.Await;
import io.paddock.harness.Server;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.NoAuthException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher.Event.EventType;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.ZooDefs.Perms;
import org.apache.zookeeper.admin.ZooKeeperAdmin;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** ZooKeeper's own Java client, with a record of what it has told its application. */
public final class Client implements AutoCloseable {
    private final List<KeeperState> states = new CopyOnWriteArrayList<>();
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final ZooKeeperAdmin zk;
    private volatile boolean disconnected;

    private Client(String connectString, Duration sessionTimeout, boolean readOnly) throws IOException {
        zk = new ZooKeeperAdmin(connectString, (int) sessionTimeout.toMillis(), this::record, readOnly);
    }

    public static Client open(String connectString, Duration sessionTimeout, boolean readOnly) {
        try {
            return new Client(connectString, sessionTimeout, readOnly);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A session on one server, connected. */
    public static Client on(Server server) {
        return open(server.connectString(), Duration.ofSeconds(30), false).awaitConnected();
    }

    private void record(WatchedEvent event) {
        if (event.getType() == EventType.None) {
            disconnected = event.getState() == KeeperState.Disconnected;
            states.add(event.getState());
        } else {
            events.add(event.getType() + " " + event.getPath());
        }
    }

    public ZooKeeperAdmin zk() {
        return zk;
    }

    /** Every change of connection state so far. */
    public List<KeeperState> states() {
        return List.copyOf(states);
    }

    /** Every event of the default watcher so far, such as {@code NodeCreated /a}. */
    public List<String> events() {
        return List.copyOf(events);
    }

    public Client awaitConnected() {
        Await.until("a connection", () -> !states.isEmpty() && zk.getState().isConnected());
        return this;
    }

    public void awaitState(KeeperState state) {
        Await.until("the state " + state, () -> states.contains(state));
    }

    public Client as(String scheme, String credentials) {
        zk.addAuthInfo(scheme, credentials.getBytes(UTF_8));
        return this;
    }

    public String create(String path) throws KeeperException, InterruptedException {
        return create(path, CreateMode.PERSISTENT);
    }

    public String create(String path, CreateMode mode) throws KeeperException, InterruptedException {
        return zk.create(path, new byte[0], OPEN_ACL_UNSAFE, mode);
    }

    /** Creates a node that only the given id may use, with a number after {@code prefix}. */
    public String createGuarded(String prefix, String scheme, String id) throws KeeperException, InterruptedException {
        // The client asks the list whether it contains null, which List.of forbids.
        List<ACL> acl = Arrays.asList(new ACL(Perms.ALL, new Id(scheme, id)));
        return zk.create(prefix, new byte[0], acl, CreateMode.PERSISTENT_SEQUENTIAL);
    }

    public boolean exists(String path) throws KeeperException, InterruptedException {
        return zk.exists(path, false) != null;
    }

    /** Whether the node exists as of now, whichever server is asked. Waits out a lost connection. */
    public boolean existsAfterSync(String path) {
        return Await.value("an answer about " + path, () -> Optional.of(stat(path) != null));
    }

    /** The node's stat, or null, once this server has caught up. */
    public @Nullable Stat stat(String path) throws KeeperException, InterruptedException {
        zk.sync(path);
        return zk.exists(path, false);
    }

    /** Whether the node may be read, once this server has caught up. */
    public boolean mayRead(String path) throws KeeperException, InterruptedException {
        zk.sync(path);
        return isAllowed(() -> zk.getData(path, false, null));
    }

    public boolean mayWrite(String path) throws KeeperException, InterruptedException {
        return isAllowed(() -> zk.setData(path, new byte[0], -1));
    }

    private static boolean isAllowed(Call call) throws KeeperException, InterruptedException {
        try {
            call.make();
            return true;
        } catch (NoAuthException denied) {
            return false;
        }
    }

    /**
     * Returns once the server has ended the session, or cannot be told to. ZooKeeper's client would go on to sleep for a
     * tenth of a second, or for up to two if its server is down.
     */
    @Override
    public void close() {
        var closing = new Thread(this::closeAndLinger, "closing-client");
        closing.setDaemon(true);
        closing.start();
        Await.until("the session to close", () -> !zk.getState().isAlive() || disconnected);
    }

    private void closeAndLinger() {
        try {
            zk.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private interface Call {
        void make() throws KeeperException, InterruptedException;
    }
}
