package io.paddock.itests.ensemble;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.itests.support.Client;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.data.Stat;

/** Keeps writes in flight on a node of its own, whose version shows any write that is lost, repeated or reordered. */
final class PipelinedWriter implements AutoCloseable {
    private static final int IN_FLIGHT = 16;

    private final Client client;
    private final String path;
    private final List<String> faults = new CopyOnWriteArrayList<>();
    private volatile int sent;
    private volatile int answered;
    private boolean stopped;
    private long lastAnswerNanos = System.nanoTime();
    private long longestGapNanos;

    PipelinedWriter(Client client) throws KeeperException, InterruptedException {
        this.client = client;
        path = client.create("/writer-", CreateMode.PERSISTENT_SEQUENTIAL);
        for (int i = 0; i < IN_FLIGHT; i++) {
            write();
        }
    }

    private synchronized void write() {
        int number = sent + 1;
        sent = number;
        client.zk()
                .setData(
                        path,
                        null,
                        -1,
                        (code, unusedPath, context, stat) -> answered(number, Code.get(code), stat),
                        null);
    }

    private synchronized void answered(int number, Code code, Stat stat) {
        if (code != Code.OK || stat.getVersion() != number) {
            faults.add("write " + number + " got " + code + " " + stat);
            stopped = true;
        }
        long now = System.nanoTime();
        longestGapNanos = Math.max(longestGapNanos, now - lastAnswerNanos);
        lastAnswerNanos = now;
        answered = number;
        if (!stopped) {
            write();
        }
    }

    /** Returns once a write sent after this call has been answered. */
    void awaitProgress() {
        int target = sent + 100;
        Await.until("writes to " + path, () -> answered >= target || !faults.isEmpty());
        assertThat(faults).isEmpty();
    }

    void stopAndVerify() throws KeeperException, InterruptedException {
        close();
        Await.until("the last writes to " + path, () -> answered == sent);
        assertThat(faults).isEmpty();
        assertThat(client.zk().exists(path, false).getVersion()).isEqualTo(sent);
        assertThat(client.states()).containsExactly(KeeperState.SyncConnected);
        System.out.println(
                "The longest gap in " + sent + " writes was " + NANOSECONDS.toMillis(longestGapNanos) + " ms");
    }

    @Override
    public synchronized void close() {
        stopped = true;
    }
}
