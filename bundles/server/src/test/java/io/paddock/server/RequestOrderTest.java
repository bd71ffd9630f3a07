package io.paddock.server;

import static io.paddock.protocol.CreateMode.PERSISTENT;
import static io.paddock.protocol.CreateMode.PERSISTENT_SEQUENTIAL;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.protocol.MultiItems;
import io.paddock.protocol.OpCode;
import io.paddock.server.context.ServerSettings;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import org.junit.jupiter.api.Test;

class RequestOrderTest {
    private final Rig rig = new Rig();
    private final TestClient client = rig.connect();

    @Test
    void aPipelinedReadSeesTheWritesBeforeItAndNoneAfter() {
        client.create("/a", PERSISTENT)
                .get("/a", true)
                .set("/a", "1")
                .get("/a", false)
                .set("/a", "2")
                .ping();
        rig.settle();
        assertThat(client.heard()).containsExactly("pong", "/a", "0", "DATA_CHANGED /a", "OK", "1", "OK");
    }

    @Test
    void nothingIsSeenBeforeItIsCommitted() {
        TestClient other = rig.connect();
        client.create("/a", PERSISTENT);
        rig.runLane();
        rig.decide();
        other.get("/a", false);
        rig.runLane();
        assertThat(client.heard()).isEmpty();
        assertThat(other.heard()).containsExactly("NO_NODE");
    }

    @Test
    void aWriteAnsweredOnOneLaneIsVisibleOnALaneThatHasNotRunSince() {
        Deque<Runnable> slowLoop = new ArrayDeque<>();
        var other = new TestClient(rig.server.openLane(slowLoop::add)).handshake(30_000, 0, null, false);
        slowLoop.remove().run();
        rig.settle();
        client.create("/a", PERSISTENT);
        rig.settle();
        other.get("/a", false);
        slowLoop.remove().run();
        assertThat(other.heard()).containsExactly("0");
    }

    @Test
    void writesHeldThroughAnElectionHappenExactlyOnce() {
        client.create("/n", PERSISTENT_SEQUENTIAL);
        rig.runLane();
        rig.decide();
        client.create("/n", PERSISTENT_SEQUENTIAL);
        rig.runLane();
        rig.loseLeader();
        client.create("/n", PERSISTENT_SEQUENTIAL).get("/n0000000003", false);
        rig.pass(500);
        rig.elect();
        rig.settle();
        assertThat(client.heard()).containsExactly("/n0000000000", "/n0000000001", "/n0000000002", "NO_NODE");
    }

    @Test
    void aWriteFromASupersededConnectionIsDropped() {
        client.create("/late", PERSISTENT);
        rig.runLane();
        byte[] delayed = rig.submitted.remove(0);
        var resumed = new TestClient(rig.lane).handshake(30_000, client.sessionId, client.password, false);
        rig.settle();
        rig.submit(delayed);
        rig.settle();
        resumed.get("/late", false);
        rig.settle();
        assertThat(client.closed).isTrue();
        assertThat(resumed.heard()).containsExactly("NO_NODE");
    }

    @Test
    void linearizableReadsShareOneQuorumRound() {
        rig.server.configure(new ServerSettings(1_000, 60_000, 1_000, true, true, false, true, false, Set.of()));
        long before = rig.machine.snapshot().zxid();
        client.get("/", false).get("/", false);
        rig.runLane();
        assertThat(client.heard()).isEmpty();
        rig.settle();
        assertThat(client.heard()).containsExactly("", "");
        assertThat(rig.machine.snapshot().zxid()).isEqualTo(before + 1);
    }

    @Test
    void aClientThatDoesNotReadIsPausedAndLosesNothing() {
        client.full = true;
        client.create("/a", PERSISTENT).get("/a", true).set("/a", "1").get("/a", false);
        rig.settle();
        client.ping();
        assertThat(client.paused).isTrue();
        client.readAgain();
        rig.settle();
        assertThat(client.heard()).containsExactly("/a", "0", "DATA_CHANGED /a", "OK", "1", "pong");
        assertThat(client.paused).isFalse();
    }

    @Test
    void aWatcherThatDoesNotReadIsDroppedAtTheLimit() {
        String path = "/" + "p".repeat(500_000);
        TestClient watcher = rig.connect().addWatch("/", true);
        watcher.full = true;
        client.create(path, PERSISTENT);
        for (int i = 0; i < 140; i++) {
            client.set(path, "x");
            rig.settle();
        }
        assertThat(watcher.closed).isTrue();
        assertThat(client.closed).isFalse();
    }

    @Test
    void aMultiReadCannotAskForMoreThanTheLimit() {
        client.set("/", "x".repeat(1_000_000)).send(OpCode.MULTI_READ, out -> {
            for (int i = 0; i < 50_000; i++) {
                MultiItems.writeSuccess(out, OpCode.GET_DATA);
                out.writeString("/").writeBoolean(false);
            }
            MultiItems.writeEnd(out);
        });
        rig.settle();
        assertThat(client.closed).isTrue();
    }

    @Test
    void overlappingWatchesGiveOneEventAndOnlyOneShotsAreUsedUp() {
        client.create("/a", PERSISTENT)
                .addWatch("/", true)
                .addWatch("/a", false)
                .get("/a", true);
        rig.settle();
        client.heard();
        client.create("/a/b", PERSISTENT).set("/a", "1").set("/a", "2");
        rig.settle();
        assertThat(client.heard())
                .containsExactly(
                        "CREATED /a/b",
                        "CHILDREN_CHANGED /a",
                        "/a/b",
                        "DATA_CHANGED /a",
                        "OK",
                        "DATA_CHANGED /a",
                        "OK");
    }

    @Test
    void aWriteThatIsSentAgainDoesNotStandInForALinearizableReadsQuorumRound() {
        rig.server.configure(new ServerSettings(1_000, 60_000, 1_000, true, true, false, true, false, Set.of()));
        client.set("/", "old");
        rig.runLane();
        rig.decide();
        long ownWrite = rig.machine.uncommitted().get(0).last();
        rig.server.connect(rig);
        client.get("/", false);
        rig.runLane();
        rig.machine.commit(ownWrite);
        rig.runLane();
        assertThat(client.heard()).containsExactly("OK");
        rig.settle();
        assertThat(client.heard()).containsExactly("old");
    }

    @Test
    void aWaitingEventCountsTheChildsNameThatItKeepsAlive() {
        String child = "/a/" + "c".repeat(500_000);
        client.create("/a", PERSISTENT);
        TestClient watcher = rig.connect().addWatch("/a", false);
        watcher.full = true;
        for (int i = 0; i < 70; i++) {
            client.create(child, PERSISTENT).delete(child);
            rig.settle();
        }
        assertThat(watcher.closed).isTrue();
    }
}
