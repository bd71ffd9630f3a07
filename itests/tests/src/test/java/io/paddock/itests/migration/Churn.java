package io.paddock.itests.migration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.Random;
import java.util.concurrent.Semaphore;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Op;
import org.apache.zookeeper.ZooDefs.Ids;
import org.apache.zookeeper.ZooKeeper;

/** Clients that pipeline writes of every kind, to the same few nodes, until their server dies. */
final class Churn {
    static final String LOGIN = "ada:secret";

    private static final int IN_FLIGHT = 64;

    private final ZooKeeper zk;
    private final Random random;
    private final boolean hasContainers;
    private final Semaphore room = new Semaphore(IN_FLIGHT);

    Churn(ZooKeeper zk, long seed, boolean hasContainers) {
        this.zk = zk;
        this.random = new Random(seed);
        this.hasContainers = hasContainers;
        zk.addAuthInfo("digest", LOGIN.getBytes(UTF_8));
    }

    /** Enough data for a snapshot to take a while. */
    void fill() throws KeeperException, InterruptedException {
        zk.create("/ballast", null, Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        for (int i = 0; i < 400; i++) {
            zk.create("/ballast/" + i, bytes(40_000), Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        }
        if (hasContainers) {
            zk.create("/container", null, Ids.OPEN_ACL_UNSAFE, CreateMode.CONTAINER);
            zk.create("/container/ttl", null, Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT_WITH_TTL, null, 3_600_000);
        }
        zk.create("/zookeeper/quota/n1", null, Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        zk.create("/n1", bytes(3), Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        zk.create("/n1/pinned", bytes(3), Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT);
        zk.create(
                "/zookeeper/quota/n1/zookeeper_limits",
                "count=99999,bytes=-1".getBytes(UTF_8),
                Ids.OPEN_ACL_UNSAFE,
                CreateMode.PERSISTENT);
        zk.create(
                "/zookeeper/quota/n1/zookeeper_stats",
                "count=0,bytes=0".getBytes(UTF_8),
                Ids.OPEN_ACL_UNSAFE,
                CreateMode.PERSISTENT);
    }

    /** Sends one more write, unless too many are unanswered. Many fail, which is logged too. */
    void step() throws InterruptedException {
        if (!room.tryAcquire(10, MILLISECONDS)) {
            return;
        }
        switch (random.nextInt(40)) {
            case 0 -> create(path(), CreateMode.EPHEMERAL);
            case 1 -> create("/n1/item-", CreateMode.PERSISTENT_SEQUENTIAL);
            case 2, 3, 4 ->
                zk.setACL(
                        path(),
                        random.nextBoolean() ? Ids.CREATOR_ALL_ACL : Ids.OPEN_ACL_UNSAFE,
                        -1,
                        (code, path, context, stat) -> room.release(),
                        null);
            case 5, 6, 7, 8, 9, 10 ->
                zk.multi(
                        List.of(
                                Op.setData(path(), bytes(5), -1),
                                Op.check("/n1", -1),
                                random.nextBoolean()
                                        ? Op.delete(path(), -1)
                                        : Op.create(path(), bytes(7), Ids.OPEN_ACL_UNSAFE, CreateMode.PERSISTENT)),
                        (code, path, context, results) -> room.release(),
                        null);
            case 11, 12, 13, 14, 15, 16, 17, 18 ->
                zk.setData(path(), bytes(random.nextInt(30)), -1, (code, path, context, stat) -> room.release(), null);
            case 19, 20, 21, 22, 23, 24, 25, 26, 27 ->
                zk.delete(path(), -1, (code, path, context) -> room.release(), null);
            default -> create(path(), CreateMode.PERSISTENT);
        }
    }

    private void create(String path, CreateMode mode) {
        zk.create(
                path,
                bytes(random.nextInt(30)),
                Ids.OPEN_ACL_UNSAFE,
                mode,
                (code, asked, context, name) -> room.release(),
                null);
    }

    private String path() {
        return "/n" + random.nextInt(8) + (random.nextInt(4) == 0 ? "" : "/n" + random.nextInt(5));
    }

    private byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
