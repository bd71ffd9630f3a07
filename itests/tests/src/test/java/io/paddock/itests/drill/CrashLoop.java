package io.paddock.itests.drill;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.Stat;

/** Kills every server at once, under load, again and again. {@code -Dcrashes=N} says how often. */
public final class CrashLoop {
    private static final int WRITERS = 4;
    private static final int PIPELINE = 25;

    private final Cluster cluster;
    private final List<Writer> writers =
            IntStream.range(0, WRITERS).mapToObj(Writer::new).toList();

    private CrashLoop(Cluster cluster) {
        this.cluster = cluster;
    }

    /** Frequent snapshots let the kills land in checkpoints and purges too. */
    public static void run(Servers servers, Cluster.Plan plan, int defaultCrashes) throws Exception {
        var loop = new CrashLoop(servers.start(plan.set("snapCount", "500")));
        try (RawClient client = new RawClient(loop.cluster.server(1).address()).withSession()) {
            for (Writer writer : loop.writers) {
                client.call(Request.create(writer.root, CreateMode.PERSISTENT));
            }
        }
        for (int crash = Integer.getInteger("crashes", defaultCrashes); crash > 0; crash--) {
            loop.crashUnderLoad();
        }
        System.out.println("No loss among "
                + loop.writers.stream()
                        .mapToInt(writer -> writer.acknowledged.get())
                        .sum() + " writes");
    }

    private void crashUnderLoad() throws Exception {
        var random = new Random();
        List<Server> servers = cluster.servers();
        ExecutorService threads = Executors.newCachedThreadPool();
        var running = new ArrayList<Future<?>>();
        for (Writer writer : writers) {
            int before = writer.acknowledged.get();
            RawClient client =
                    new RawClient(servers.get(random.nextInt(servers.size())).address()).withSession();
            running.add(threads.submit(() -> writer.writeUntilClosed(client)));
            Await.until("writes to flow", () -> writer.acknowledged.get() > before);
        }
        threads.shutdown();
        Await.pause(Duration.ofMillis(random.nextInt(400)));
        servers.forEach(Server::kill);
        for (Future<?> writer : running) {
            writer.get();
        }
        if (random.nextInt(3) == 0) {
            servers.forEach(Server::start);
            Await.pause(Duration.ofMillis(random.nextInt(1_200)));
            servers.forEach(Server::kill);
        }
        cluster.startAll();
        for (Server server : servers) {
            try (var client =
                    Client.open(server.connectString(), Await.PATIENCE, false).awaitConnected()) {
                for (Writer writer : writers) {
                    writer.verify(client.zk());
                }
            }
        }
    }

    /** Write number n, in one multi, takes the root to version n and moves a window of children up to n. */
    private static final class Writer {
        private static final int WINDOW = 2_000;

        private final String root;
        private final AtomicInteger acknowledged = new AtomicInteger();
        private int sent;

        Writer(int number) {
            root = "/writer" + number;
        }

        int writeUntilClosed(RawClient client) throws IOException {
            try (client) {
                while (true) {
                    client.send(Stream.generate(this::nextWrite).limit(PIPELINE).toList());
                    for (int i = 0; i < PIPELINE; i++) {
                        RawClient.Reply reply = client.receive().orElse(null);
                        if (reply == null) {
                            return sent;
                        }
                        assertThat(reply.error()).isZero();
                        assertThat(reply.reader().readInt())
                                .as("the type of the first result")
                                .isEqualTo(Opcode.SET_DATA.code);
                        acknowledged.incrementAndGet();
                    }
                }
            }
        }

        private Request nextWrite() {
            int number = ++sent;
            var items = new ArrayList<Request>();
            items.add(Opcode.SET_DATA.with(root, data(number), number - 1));
            items.add(Request.create(root + "/" + number, CreateMode.PERSISTENT));
            if (number > WINDOW) {
                items.add(Opcode.DELETE.with(root + "/" + (number - WINDOW), 0));
            }
            return Request.batch(Opcode.MULTI, items);
        }

        void verify(ZooKeeper zk) throws Exception {
            var stat = new Stat();
            byte[] data = zk.getData(root, false, stat);
            int survived = stat.getVersion();
            assertThat(survived).as("writes of %s that survived", root).isBetween(acknowledged.get(), sent);
            assertThat(data).isEqualTo(data(survived));
            assertThat(zk.getChildren(root, false).stream()
                            .map(Integer::valueOf)
                            .sorted()
                            .toList())
                    .isEqualTo(IntStream.rangeClosed(Math.max(1, survived - WINDOW + 1), survived)
                            .boxed()
                            .toList());
            // What has been read is as good as acknowledged.
            acknowledged.set(survived);
            sent = survived;
        }

        private static byte[] data(int number) {
            return Integer.toString(number).repeat(number % 100).getBytes(US_ASCII);
        }
    }
}
