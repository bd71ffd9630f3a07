package io.paddock.itests.plugins;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.data.Stat;

/**
 * A session with an ephemeral node and a watch, which keeps writes and reads in flight on a guarded node of its own.
 * That node's version shows any write that is lost, repeated or reordered.
 */
final class Writer implements AutoCloseable {
    static final String SCHEME = "digest";
    static final String CREDENTIALS = "writer:secret";
    private static final int IN_FLIGHT = 8;
    /** Bounds the load, which would otherwise starve the change itself on a small machine. */
    private static final Duration PACE = Duration.ofMillis(1);

    final Server server;
    final Client session;
    final String path;
    private final String ephemeral;
    private final List<String> faults = new ArrayList<>();
    private int sent;
    private int answered;
    private int interrupted;
    private int version;
    private boolean stopped;
    private long lastSuccessNanos = System.nanoTime();
    private long longestPauseNanos;

    /** Its node is guarded by {@code scheme}. */
    Writer(Server server, String scheme, String credentials) throws Exception {
        this.server = server;
        session = Client.on(server).as(scheme, credentials);
        path = session.createGuarded("/writer-", "auth", "");
        ephemeral = session.create(path + "-alive", CreateMode.EPHEMERAL);
        session.zk().exists(ephemeral, true);
        for (int i = 0; i < IN_FLIGHT; i++) {
            write();
        }
    }

    private synchronized void write() {
        sent++;
        session.zk().setData(path, null, -1, (code, node, context, stat) -> written(Code.get(code), stat), null);
        session.zk()
                .getData(
                        path,
                        false,
                        (code, node, context, data, stat) -> {
                            Await.pause(PACE);
                            read(Code.get(code), stat);
                        },
                        null);
    }

    private synchronized void written(Code code, Stat stat) {
        if (code == Code.CONNECTIONLOSS) {
            interrupted++;
        } else if (code != Code.OK || stat.getVersion() <= version) {
            faults.add("The write after version " + version + " got " + code + " " + stat);
        } else {
            version = stat.getVersion();
            long now = System.nanoTime();
            longestPauseNanos = Math.max(longestPauseNanos, now - lastSuccessNanos);
            lastSuccessNanos = now;
        }
    }

    private synchronized void read(Code code, Stat stat) {
        if (code != Code.CONNECTIONLOSS && (code != Code.OK || stat.getVersion() != version)) {
            faults.add("The read after version " + version + " got " + code + " " + stat);
        }
        answered++;
        if (!stopped && faults.isEmpty()) {
            write();
        }
    }

    /** Returns once writes sent after this call have succeeded. */
    void awaitProgress() {
        int target = version() + 5 * IN_FLIGHT;
        Await.until("writes through " + server, () -> version() >= target);
    }

    /** The last acknowledged version. */
    synchronized int version() {
        assertThat(faults).as("faults seen through %s", server).isEmpty();
        return version;
    }

    synchronized long longestPauseMillis() {
        return NANOSECONDS.toMillis(longestPauseNanos);
    }

    /** Stops writing, checks the session, its ephemeral and its watch, and returns the last acknowledged version. */
    int finish(boolean reconnects) throws Exception {
        awaitProgress();
        stop();
        Await.until("the last answers from " + server, this::isIdle);
        if (reconnects) {
            assertThat(session.states()).containsOnly(KeeperState.SyncConnected, KeeperState.Disconnected);
            assertThat(version()).isBetween(sent - interrupted, sent);
        } else {
            assertThat(session.states()).as("states on %s", server).containsExactly(KeeperState.SyncConnected);
            assertThat(version()).isEqualTo(sent);
        }
        assertThat(session.events()).isEmpty();
        assertThat(session.zk().setData(ephemeral, null, 0).getEphemeralOwner())
                .isEqualTo(session.zk().getSessionId());
        Await.until("the watch on " + server, () -> session.events().equals(List.of("NodeDataChanged " + ephemeral)));
        return version();
    }

    private synchronized boolean isIdle() {
        return answered == sent;
    }

    private synchronized void stop() {
        stopped = true;
    }

    @Override
    public void close() {
        stop();
        session.close();
    }
}
