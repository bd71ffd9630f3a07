package io.paddock.itests.support;

import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import io.paddock.harness.Await;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.WatchedEvent;
import org.apache.zookeeper.Watcher.Event.EventType;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.admin.ZooKeeperAdmin;

/** ZooKeeper's own Java client, with a record of what it has told its application. */
public final class Client implements AutoCloseable {
    private final List<KeeperState> states = new CopyOnWriteArrayList<>();
    private final List<String> events = new CopyOnWriteArrayList<>();
    private final ZooKeeperAdmin zk;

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

    private void record(WatchedEvent event) {
        if (event.getType() == EventType.None) {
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

    public String create(String path) throws KeeperException, InterruptedException {
        return create(path, CreateMode.PERSISTENT);
    }

    public String create(String path, CreateMode mode) throws KeeperException, InterruptedException {
        return zk.create(path, new byte[0], OPEN_ACL_UNSAFE, mode);
    }

    public boolean exists(String path) throws KeeperException, InterruptedException {
        return zk.exists(path, false) != null;
    }

    /** Whether the node exists as of now, whichever server is asked. Waits out a lost connection. */
    public boolean existsAfterSync(String path) {
        return Await.value("an answer about " + path, () -> {
            zk.sync(path);
            return Optional.of(exists(path));
        });
    }

    @Override
    public void close() {
        try {
            zk.close();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
