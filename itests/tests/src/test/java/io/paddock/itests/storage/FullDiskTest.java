package io.paddock.itests.storage;

import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Servers on a file system that really runs out of space. */
class FullDiskTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final int MEGABYTES = 32;
    private static final int LONG_NAMES = 80;
    private static final int IN_FLIGHT = 500;
    private static final byte[] DATA = new byte[50_000];

    private final List<String> acknowledged = new ArrayList<>();

    private static SmallDisk diskFor(Server server) throws IOException {
        SmallDisk disk = SERVERS.own(new SmallDisk(server.dataDir(), MEGABYTES));
        disk.attach(server);
        return disk;
    }

    private static Server startOnASmallDisk(String store) throws IOException {
        Server server =
                SERVERS.own(Servers.plan().set("snapshotStore", store).create()).server(1);
        diskFor(server);
        return server.start().awaitServing();
    }

    private boolean grow(Client client) throws KeeperException, InterruptedException {
        return acknowledged.add(client.zk()
                .create("/n", DATA, OPEN_ACL_UNSAFE, CreateMode.PERSISTENT_SEQUENTIAL)
                .substring(1));
    }

    private void growUntilRefused(Client client) throws KeeperException, InterruptedException {
        try {
            while (grow(client)) {
                assertThat(acknowledged.size() * DATA.length).isLessThan(MEGABYTES << 20);
            }
        } catch (KeeperException.QuotaExceededException expected) {
            // That is how a full disk looks to a client.
        }
    }

    private void assertHasAll(Server server) {
        Client client = SERVERS.connect(server.awaitServing());
        assertThat(Await.value("the nodes", () -> {
                    client.zk().sync("/");
                    return Optional.of(client.zk().getChildren("/", false));
                }))
                .containsAll(acknowledged);
    }

    /** Only deletes are logged however full the disk is, and these take much of the log. */
    private static void makeLongNames(Client client) throws KeeperException, InterruptedException {
        client.create("/busy");
        for (int i = 0; i < LONG_NAMES; i++) {
            client.create(longName(i));
        }
    }

    private static String longName(int number) {
        return "/busy/" + "x".repeat(DATA.length) + number;
    }

    /** Leaves the server nothing, not even its reserve, and deletes until it has failed. */
    private static void starve(Server server, SmallDisk disk, Client client) {
        var next = new AtomicInteger();
        Await.until("the log to fail", () -> {
            disk.fill();
            // No reply comes to the write that fails, so none is waited for.
            client.zk().delete(longName(next.getAndIncrement()), -1, (code, path, context) -> {}, null);
            return server.log().contains("cannot recover yet");
        });
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"file", "lmdb"})
    void growthIsRefusedBeforeTheDiskIsFullAndDeletesBringTheRoomBack(String store) throws Exception {
        Server server = startOnASmallDisk(store);
        Client client = SERVERS.connect(server);
        growUntilRefused(client);
        assertThat(acknowledged.size() * DATA.length).isGreaterThan((MEGABYTES << 20) / 6);
        server.awaitLog("is low on space");

        SERVERS.connect(server).close();
        int full = acknowledged.size();
        while (acknowledged.size() > 5) {
            client.zk().delete("/" + acknowledged.remove(0), -1);
        }
        Await.until("the room to come back", () -> grow(client) && acknowledged.size() > full / 2);
        assertThat(client.states()).containsExactly(KeeperState.SyncConnected);
        assertThat(server.log()).doesNotContain("Storage has failed");
        assertHasAll(server.restart());
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(strings = {"file", "lmdb"})
    void overwritesManyTimesTheDisksSizeNeverFillIt(String store) throws Exception {
        Server server = startOnASmallDisk(store);
        Client client = SERVERS.connect(server);
        client.create("/busy");
        var window = new Semaphore(IN_FLIGHT);
        Set<Integer> codes = ConcurrentHashMap.newKeySet();
        for (int version = 0; version * DATA.length < 10 * (MEGABYTES << 20); version++) {
            window.acquire();
            client.zk()
                    .setData(
                            "/busy",
                            DATA,
                            version,
                            (code, path, context, stat) -> {
                                codes.add(code);
                                window.release();
                            },
                            null);
        }
        window.acquire(IN_FLIGHT);
        assertThat(codes).containsExactly(KeeperException.Code.OK.intValue());
        assertThat(client.states()).containsExactly(KeeperState.SyncConnected);
        assertThat(server.log()).doesNotContain("Storage has failed");
    }

    @Test
    void aDiskThatOthersFillCostsNoAcknowledgedWriteAndTheServerRecoversByItself() throws Exception {
        Server server = SERVERS.own(Servers.plan().create()).server(1);
        SmallDisk disk = diskFor(server);
        Client client = SERVERS.connect(server.start().awaitServing());
        makeLongNames(client);
        client.create("/ephemeral", CreateMode.EPHEMERAL);
        for (int i = 0; i < 10; i++) {
            grow(client);
        }
        Await.until("the reserve", () -> Files.exists(disk.fromOutside().resolve("paddock/reserve")));

        disk.fill();
        server.awaitLog("are refused. Free some space");
        SERVERS.connect(server).zk().delete("/" + acknowledged.remove(0), -1);

        starve(server, disk, client);
        assertThat(server.log()).contains("Storage has failed", "No space left on device");
        assertThat(server.mode()).isEmpty();

        disk.free();
        assertHasAll(server);
        Await.until("room to grow", () -> grow(client));
        assertThat(client.exists("/ephemeral")).isTrue();
        assertHasAll(server.restart());
    }

    @Tag("long")
    @Test
    void aLeaderWhoseLogFailsYieldsAndRejoinsWhenThereIsRoom() throws Exception {
        Cluster cluster = SERVERS.own(Servers.plan().voters(3).create());
        List<SmallDisk> disks = new ArrayList<>();
        for (Server server : cluster.servers()) {
            disks.add(diskFor(server));
        }
        Server failing = cluster.startAll().leader();
        SmallDisk disk = disks.get(failing.id() - 1);
        Client client = SERVERS.connect(cluster.followers().get(0).connectString(), Duration.ofSeconds(30));
        makeLongNames(client);
        grow(client);

        starve(failing, disk, client);
        assertThat(cluster.leader()).isNotEqualTo(failing);
        Await.until("the others to take writes", () -> grow(client));

        disk.free();
        assertHasAll(failing);
        assertThat(client.states()).containsExactly(KeeperState.SyncConnected);
    }
}
