package io.paddock.benchmark;

import io.paddock.benchmark.wire.Value;
import io.paddock.benchmark.wire.WrongReplyException;
import io.paddock.harness.Await;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.CuratorFrameworkFactory;
import org.apache.curator.retry.RetryOneTime;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;
import org.jspecify.annotations.Nullable;

/** Loads through ZooKeeper's own Java client and Curator. Each client writes a node of its own, and reads it back. */
final class JavaClients {
    private static final int CLIENTS = 8;
    private static final int PAIRS_IN_FLIGHT = 64;
    private static final int ANY_VERSION = -1;

    /** Writes {@code version} of its node and reads it. */
    private interface Turn {
        void take(CuratorFramework client, Own node, int version) throws Exception;
    }

    private final Run run;
    private final List<CuratorFramework> clients;
    private final LongAdder replies = new LongAdder();
    private volatile @Nullable Exception failure;

    private JavaClients(Run run, List<CuratorFramework> clients) {
        this.run = run;
        this.clients = clients;
    }

    static void measure(Run run) {
        List<CuratorFramework> clients = connect(run.site(), CLIENTS);
        try {
            var loads = new JavaClients(run, clients);
            loads.measure("The Java client, synchronous", JavaClients::synchronous);
            loads.measure("The Java client, asynchronous", JavaClients::asynchronous);
            loads.measure("Curator", JavaClients::throughCurator);
        } finally {
            close(clients);
        }
    }

    static List<CuratorFramework> connect(Site site, int count) {
        List<CuratorFramework> clients = IntStream.range(0, count)
                .mapToObj(i -> CuratorFrameworkFactory.builder()
                        .connectString(site.connectString(i))
                        .ensembleTracker(false)
                        .retryPolicy(new RetryOneTime(100))
                        .build())
                .toList();
        clients.forEach(CuratorFramework::start);
        clients.forEach(client -> Await.until("a session", client.getZookeeperClient()::isConnected));
        return clients;
    }

    /** Each close sleeps for a tenth of a second, so they do it together. */
    static void close(List<CuratorFramework> clients) {
        clients.stream().map(client -> inThread(client::close)).toList().forEach(CompletableFuture::join);
    }

    private static CompletableFuture<Void> inThread(Runnable work) {
        return CompletableFuture.runAsync(work, task -> new Thread(task).start());
    }

    private void measure(String title, Turn turn) {
        var stop = new AtomicBoolean();
        var workers = new ArrayList<CompletableFuture<Void>>();

        try {
            for (CuratorFramework client : clients) {
                var node = new Own(run.site().newName());
                workers.add(inThread(() -> work(client, node, turn, stop)));
            }
            run.figures().add(Row.rate(title + ", half writes"), run.rise(this::repliesIfAllRight));
        } finally {
            stop.set(true);
            workers.forEach(CompletableFuture::join);
        }
        repliesIfAllRight();
    }

    private long repliesIfAllRight() {
        if (failure != null) {
            throw new IllegalStateException(failure);
        }
        return replies.sum();
    }

    private void work(CuratorFramework client, Own node, Turn turn, AtomicBoolean stop) {
        try {
            client.create().forPath(node.path, Value.SMALL.bytes(0));
            for (int version = 1; !stop.get(); version++) {
                turn.take(client, node, version);
            }
            node.window.acquire(PAIRS_IN_FLIGHT);
        } catch (Exception e) {
            failure = e;
        }
    }

    private static void synchronous(CuratorFramework client, Own node, int version) throws Exception {
        ZooKeeper plain = client.getZookeeperClient().getZooKeeper();
        node.checkWrite(version, plain.setData(node.path, Value.SMALL.bytes(version), ANY_VERSION));
        node.checkRead(version, plain.getData(node.path, false, null));
    }

    private static void asynchronous(CuratorFramework client, Own node, int version) throws Exception {
        ZooKeeper plain = client.getZookeeperClient().getZooKeeper();
        node.window.acquire();
        plain.setData(
                node.path,
                Value.SMALL.bytes(version),
                ANY_VERSION,
                (code, path, context, stat) -> node.checkWrite(version, stat),
                null);
        plain.getData(
                node.path,
                false,
                (code, path, context, data, stat) -> {
                    node.checkRead(version, data);
                    node.window.release();
                },
                null);
    }

    private static void throughCurator(CuratorFramework client, Own node, int version) throws Exception {
        node.checkWrite(version, client.setData().forPath(node.path, Value.SMALL.bytes(version)));
        node.checkRead(version, client.getData().forPath(node.path));
    }

    /** One client's node. Its checks throw nothing, as the client would swallow what a callback throws. */
    private final class Own {
        final String path;
        final Semaphore window = new Semaphore(PAIRS_IN_FLIGHT);

        Own(String path) {
            this.path = path;
        }

        void checkWrite(int version, @Nullable Stat stat) {
            count(stat != null && stat.getVersion() == version, version);
        }

        void checkRead(int version, byte @Nullable [] data) {
            count(Arrays.equals(data, Value.SMALL.bytes(version)), version);
        }

        private void count(boolean right, int version) {
            if (!right) {
                failure = new WrongReplyException("A reply is not of version " + version + " of " + path);
            }
            replies.increment();
        }
    }
}
