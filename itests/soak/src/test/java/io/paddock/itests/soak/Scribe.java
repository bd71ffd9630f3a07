package io.paddock.itests.soak;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Worker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Random;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.KeeperException.ConnectionLossException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.Watcher.Event.EventType;

/**
 * One session on one server for the whole run. Its write number n is a multi that takes its node to version n and moves
 * a window of children up to n. Each must happen once, and fire the watch set before it.
 */
final class Scribe extends Worker {
    private static final int WINDOW = 1_000;

    /** With the pace, three scribes fill the 16 MiB of log that cause a checkpoint in about 40 s. */
    private static final int VALUE_BYTES = 8 << 10;

    private static final Duration PACE = Duration.ofMillis(50);

    private final String root;
    private final Client client;
    private volatile int acknowledged;
    private boolean inDoubt;

    Scribe(Server server) throws KeeperException, InterruptedException {
        super(PACE);
        client = Client.on(server);
        root = client.create("/scribe-" + server.id());
        client.create(root + "-alive", CreateMode.EPHEMERAL);
    }

    @Override
    protected boolean attempt() throws KeeperException, InterruptedException {
        try {
            if (inDoubt) {
                int version = client.stat(root).getVersion();
                assertThat(version).as("the version of %s", root).isBetween(acknowledged, acknowledged + 1);
                assertThat(client.exists(root + "-alive"))
                        .as("%s-alive exists", root)
                        .isTrue();
                acknowledged = version;
                inDoubt = false;
            }
            write(acknowledged + 1);
            return true;
        } catch (ConnectionLossException unanswered) {
            inDoubt = true;
            return false;
        }
    }

    private void write(int number) throws KeeperException, InterruptedException {
        var changed = new CountDownLatch(1);
        client.zk().exists(root, event -> {
            if (event.getType() == EventType.NodeDataChanged) {
                changed.countDown();
            }
        });
        var steps = new ArrayList<Op>();
        steps.add(Op.setData(root, value(number), number - 1));
        steps.add(Op.create(root + "/" + number, new byte[100], OPEN_ACL_UNSAFE, CreateMode.PERSISTENT));
        if (number > WINDOW) {
            steps.add(Op.delete(root + "/" + (number - WINDOW), 0));
        }
        client.zk().multi(steps);
        acknowledged = number;
        assertThat(changed.await(Await.PATIENCE.toSeconds(), SECONDS))
                .as("the watch on %s fires", root)
                .isTrue();
    }

    /** Once it has stopped: {@code reader}'s server has every acknowledged write, and at most the unanswered one more. */
    void verify(Client reader) throws KeeperException, InterruptedException {
        int version = reader.stat(root).getVersion();
        assertThat(version).as("the version of %s", root).isBetween(acknowledged, acknowledged + (inDoubt ? 1 : 0));
        assertThat(reader.zk().getData(root, false, null)).isEqualTo(value(version));
        assertThat(reader.zk().getChildren(root, false).stream()
                        .map(Integer::valueOf)
                        .sorted()
                        .toList())
                .isEqualTo(IntStream.rangeClosed(Math.max(1, version - WINDOW + 1), version)
                        .boxed()
                        .toList());
    }

    private static byte[] value(int number) {
        byte[] value = new byte[VALUE_BYTES];
        new Random(number).nextBytes(value);
        return value;
    }

    @Override
    protected void disconnect() {
        client.close();
    }
}
