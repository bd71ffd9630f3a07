package io.paddock.server;

import static io.paddock.protocol.CreateMode.PERSISTENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.AclEntry;
import io.paddock.internal.transport.Lane;
import io.paddock.internal.transport.Limit;
import io.paddock.protocol.Fields;
import io.paddock.protocol.MultiItems;
import io.paddock.protocol.NodePath;
import io.paddock.protocol.OpCode;
import io.paddock.tree.TreeSnapshot;
import io.paddock.wire.WireWriter;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
    private static final String LARGE = "x".repeat(100_000);

    private final Rig rig = new Rig();
    private final TestClient client = rig.connect();
    private final TestClient bystander = rig.connect();

    private void limit(Limit limit, long value) {
        rig.server.limiter().configure(rig.server.limiter().limits().with(limit, value));
        rig.pass(Lane.TICK_MILLIS);
    }

    private long count(Limit limit) {
        return rig.server.limitCounts().get(limit);
    }

    private void make(String path, String data) {
        bystander.create(path, PERSISTENT).set(path, data);
        rig.settle();
        bystander.heard();
    }

    @AfterEach
    void theBystanderIsStillServed() {
        rig.settle();
        bystander.heard();
        bystander.ping();
        rig.settle();
        assertThat(bystander.heard()).containsExactly("pong");
    }

    @Test
    void aWatchPastTheLimitIsRefusedUntilAnotherHasFired() {
        make("/a", "1");
        limit(Limit.WATCHES, 2);
        client.get("/a", true).addWatch("/b", false).addWatch("/c", false).get("/a", true);
        bystander.set("/a", "2");
        rig.settle();
        client.addWatch("/c", false);
        rig.settle();

        assertThat(client.heard()).containsExactly("1", "OK", "QUOTA_EXCEEDED", "1", "DATA_CHANGED /a", "OK");
        assertThat(count(Limit.WATCHES)).isOne();
    }

    @Test
    void watchesThatCannotAllBeRestoredCloseTheConnection() {
        limit(Limit.WATCHES, 1);
        client.send(
                OpCode.SET_WATCHES,
                out -> out.writeLong(0)
                        .writeInt(0)
                        .writeList(List.of("/a", "/b"), WireWriter::writeString)
                        .writeInt(0));
        rig.settle();
        assertThat(client.closed).isTrue();
    }

    @Test
    void theConnectionThatHoldsTheMostMemoryIsClosed() {
        limit(Limit.CONNECTION_MEMORY, 1 << 20);
        bystander.addWatch("/mine", false);
        for (int i = 0; i < 20_000 && !client.closed; i++) {
            client.addWatch("/" + i, false);
        }
        rig.pass(Lane.TICK_MILLIS);

        assertThat(client.closed).isTrue();
        assertThat(count(Limit.CONNECTION_MEMORY)).isOne();
        assertThat(rig.server.limiter().addConnectionMemory(0)).isLessThan(1_000);
    }

    @Test
    void aClientThatDoesNotReadItsEventsIsClosed() {
        make("/a", "");
        limit(Limit.UNREAD_REPLIES, 10_000);
        client.addWatch("/a", false).full = true;
        for (int i = 0; i < 100; i++) {
            bystander.set("/a", "");
        }
        rig.settle();

        assertThat(client.closed).isTrue();
        assertThat(count(Limit.UNREAD_REPLIES)).isOne();
    }

    @Test
    void aWaitingReplyLetsGoOfItsTreeAndStillShowsIt() {
        make("/a", "old");
        limit(Limit.COMMIT_LAG, 1 << 20);
        var old = new WeakReference<>(((TreeSnapshot) rig.machine.snapshot())
                .tree()
                .find(NodePath.of("/a"))
                .data()
                .array());
        client.full = true;
        client.get("/a", false);
        bystander.set("/a", LARGE);
        rig.pass(2 * Lane.TICK_MILLIS);

        System.gc();
        assertThat(old.get()).isNull();
        client.readAgain();
        rig.settle();
        assertThat(client.heard()).containsExactly("old");
    }

    @Test
    void aMultiReadWithTooLargeAnAnswerClosesItsConnection() {
        make("/a", LARGE);
        limit(Limit.MULTI_READ_SIZE, 150_000);
        client.send(OpCode.MULTI_READ, out -> {
            for (int i = 0; i < 2; i++) {
                MultiItems.writeSuccess(out, OpCode.GET_DATA);
                out.writeString("/a").writeBoolean(false);
            }
            MultiItems.writeEnd(out);
        });
        rig.settle();

        assertThat(client.closed).isTrue();
        assertThat(count(Limit.MULTI_READ_SIZE)).isOne();
    }

    @Test
    void largeRepliesThatWaitForTheirTurnKeepTheirOrderAndPauseNobody() {
        make("/a", LARGE);
        make("/b", "last");
        for (int i = 0; i < 60; i++) {
            client.get("/a", false);
        }
        client.get("/b", false);
        assertThat(client.paused).isFalse();
        rig.settle();
        assertThat(client.heard()).hasSize(61).endsWith("last");
    }

    @ParameterizedTest
    @CsvSource({"REQUESTS_IN_FLIGHT, 2", "BYTES_IN_FLIGHT, 1000"})
    void aConnectionIsNotReadWhileTooMuchIsInFlight(Limit limit, long value) {
        limit(limit, value);
        assertThat(client.set("/", "1").paused).isFalse();
        assertThat(client.set("/", "2").paused).isTrue();
        rig.settle();

        assertThat(client.paused).isFalse();
        assertThat(count(limit)).isOne();
    }

    @Test
    void longRequestsQueueForRoomAndModestOnesGoPast() {
        limit(Limit.TOTAL_BYTES_IN_FLIGHT, 1 << 20);
        TestClient second = rig.connect();
        assertThat(client.announce(1 << 20)).isTrue();
        assertThat(second.announce(1 << 20)).isFalse();
        assertThat(bystander.announce(5_000)).isTrue();
        bystander.set("/", "x".repeat(5_000));
        rig.settle();
        assertThat(second.paused).isTrue();

        client.set("/", "x".repeat(1 << 20));
        rig.settle();
        assertThat(second.paused).isFalse();
        assertThat(second.announce(1 << 20)).isTrue();
    }

    @Test
    void aClientThatSitsOnItsRoomLosesItOnlyIfOthersWait() {
        limit(Limit.TOTAL_BYTES_IN_FLIGHT, 1 << 20);
        client.announce(1 << 20);
        rig.pass(5_000);
        assertThat(client.closed).isFalse();

        bystander.announce(1 << 20);
        rig.pass(Lane.TICK_MILLIS);
        assertThat(client.closed).isTrue();
        assertThat(bystander.paused).isFalse();
    }

    @Test
    void aClientThatIsGivenRoomIsReadEvenWhileItsEarlierWritesWait() {
        limit(Limit.TOTAL_BYTES_IN_FLIGHT, 1 << 20);
        bystander.announce(1 << 20);
        client.set("/", "1").announce(1 << 20);
        rig.runLane();
        assertThat(client.paused).isTrue();

        bystander.set("/", "x".repeat(5_000));
        rig.runLane();
        assertThat(client.paused).isFalse();
    }

    @Test
    void aClientThatIsGivenRoomIsReadEvenWhileItsRepliesWait() {
        limit(Limit.TOTAL_BYTES_IN_FLIGHT, 1 << 20);
        bystander.announce(1 << 20);
        client.full = true;
        client.set("/", "1").announce(1 << 20);
        rig.settle();
        assertThat(client.paused).isTrue();

        bystander.set("/", "x".repeat(5_000));
        rig.settle();
        assertThat(client.paused).isFalse();
    }

    @Test
    void aStallOfTheServerCostsNoSenderItsRoom() {
        limit(Limit.TOTAL_BYTES_IN_FLIGHT, 1 << 20);
        client.announce(1 << 20);
        rig.connect().announce(1 << 20);
        rig.skip(3_000);
        rig.pass(Lane.TICK_MILLIS);
        client.announce(1 << 20);
        rig.pass(2 * Lane.TICK_MILLIS);
        assertThat(client.closed).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"100, false", "65536, true"})
    void connectionsThatArePausedTogetherCountAsWhatTheyHold(long held, boolean tooMuch) {
        limit(Limit.CONNECTION_MEMORY, 1 << 20);
        limit(Limit.REQUESTS_IN_FLIGHT, 1);
        List<TestClient> crowd =
                IntStream.range(0, 50).mapToObj(i -> rig.connect()).toList();
        crowd.forEach(each -> each.set("/", "1").buffered = held);
        assertThat(crowd.stream().anyMatch(each -> each.closed)).isEqualTo(tooMuch);
    }

    @Test
    void waitingForRoomDoesNotCountAgainstASession() {
        limit(Limit.TOTAL_BYTES_IN_FLIGHT, 1 << 20);
        TestClient patient = rig.open(1_000);
        client.announce(1 << 20);
        patient.announce(1 << 20);
        rig.pass(1_900);
        assertThat(patient.closed).isFalse();
    }

    @Test
    void writesKeepTheirRoomAfterTheirClientHasHungUp() {
        limit(Limit.TOTAL_BYTES_IN_FLIGHT, 1 << 20);
        client.set("/", "x".repeat(1 << 20)).disconnect();
        rig.runLane();
        assertThat(bystander.announce(1 << 20)).isFalse();
        rig.settle();
        assertThat(bystander.paused).isFalse();
    }

    @Test
    void aConnectionThatHasUsedItsTimeSliceWaitsForTheNextTick() {
        for (int i = 0; i < 16; i++) {
            rig.skip(4);
            client.get("/", false);
        }
        rig.settle();
        assertThat(client.paused).isTrue();

        rig.pass(Lane.TICK_MILLIS);
        assertThat(client.paused).isFalse();
        assertThat(count(Limit.TIME_SLICE)).isOne();
    }

    @Test
    void aLaneThatFallsTooFarBehindSkipsAheadAndKeepsItsSessions() {
        limit(Limit.COMMIT_LAG, 1 << 20);
        Deque<Runnable> stalledLoop = new ArrayDeque<>();
        Lane stalled = rig.server.openLane(stalledLoop::add);
        Runnable runStalled = () -> {
            for (int round = 0; round < 2; round++) {
                while (!stalledLoop.isEmpty()) {
                    stalledLoop.remove().run();
                }
                rig.settle();
            }
        };
        TestClient late = new TestClient(stalled).handshake(30_000, 0, null, false);
        runStalled.run();
        for (int i = 0; i < 10; i++) {
            make("/" + i, LARGE);
        }
        runStalled.run();
        assertThat(late.closed).isTrue();
        assertThat(count(Limit.COMMIT_LAG)).isOne();

        TestClient again = new TestClient(stalled)
                .handshake(30_000, late.sessionId, late.password, false)
                .get("/9", false);
        runStalled.run();
        assertThat(again.heard()).containsExactly(LARGE);
    }

    @Test
    void aServerWithTooManySessionsOpensNoMoreButResumesItsOwn() {
        limit(Limit.SESSIONS, 2);
        assertThat(rig.connect().closed).isTrue();

        TestClient again = new TestClient(rig.lane).handshake(30_000, client.sessionId, client.password, false);
        rig.settle();
        assertThat(again.sessionId).isEqualTo(client.sessionId);
        assertThat(count(Limit.SESSIONS)).isOne();
    }

    @Test
    void aPathThatIsTooDeepIsRefused() {
        limit(Limit.PATH_DEPTH, 2);
        client.create("/a", PERSISTENT).create("/a/b", PERSISTENT).create("/a/b/c", PERSISTENT);
        rig.settle();

        assertThat(client.heard()).containsExactly("/a", "/a/b", "BAD_ARGUMENTS");
        assertThat(count(Limit.PATH_DEPTH)).isOne();
    }

    @Test
    void anAclWithTooManyEntriesIsRefused() {
        limit(Limit.ACL_ENTRIES, 2);
        setAcl(
                "/",
                IntStream.of(31, 1, 1)
                        .mapToObj(bits -> new AclEntry(bits, "world", "anyone"))
                        .toList());
        setAcl(
                "/",
                IntStream.of(31, 1, 2)
                        .mapToObj(bits -> new AclEntry(bits, "world", "anyone"))
                        .toList());
        rig.settle();

        assertThat(client.heard()).containsExactly("OK", "INVALID_ACL");
        assertThat(count(Limit.ACL_ENTRIES)).isOne();
    }

    @Test
    void anIdentityPastTheLimitFailsToAuthenticate() {
        limit(Limit.IDENTITIES, 2);
        logIn(3);
        assertThat(client.heard()).containsExactly("OK", "OK", "AUTH_FAILED");
        assertThat(count(Limit.IDENTITIES)).isOne();
    }

    @Test
    void writesThatAreCostlyToCheckLeaveTheBatchToOthers() {
        logIn(100);
        make("/a", "");
        setAcl(
                "/a",
                IntStream.range(0, 1_000)
                        .mapToObj(i -> new AclEntry(31, "name", "other" + i))
                        .toList());
        make("/b", "");
        client.heard();
        client.set("/a", "").create("/a/b", PERSISTENT).delete("/a/b");
        bystander.set("/b", "");
        rig.settle();
        assertThat(bystander.heard()).containsExactly("OK");
        assertThat(client.heard()).hasSize(2);

        rig.pass(Lane.TICK_MILLIS);
        assertThat(client.heard()).containsExactly("NO_AUTH");
    }

    @Test
    void pipelinedWritesStopExactlyAtAHardQuotaAndBothKindsAreCounted() {
        rig.server.limiter().configure(rig.server.limiter().limits().enforcingQuotas(true));
        make("/a", "");
        make("/zookeeper/quota/a", "");
        make("/zookeeper/quota/a/zookeeper_limits", "count=2,bytes=-1=;byteHardLimit=-1;countHardLimit=3");
        make("/zookeeper/quota/a/zookeeper_stats", "");
        IntStream.range(0, 4).forEach(i -> client.create("/a/" + i, PERSISTENT));
        rig.settle();

        assertThat(client.heard()).containsExactly("/a/0", "/a/1", "QUOTA_EXCEEDED", "QUOTA_EXCEEDED");
        assertThat(count(Limit.SOFT_QUOTA)).isOne();
        assertThat(count(Limit.HARD_QUOTA)).isEqualTo(2);
    }

    private void setAcl(String path, List<AclEntry> acl) {
        client.send(OpCode.SET_ACL, out -> {
            Fields.writeAcl(out.writeString(path), acl);
            out.writeInt(-1);
        });
    }

    private void logIn(int identities) {
        rig.server.schemes().add(new Names(), "test");
        for (int i = 0; i < identities; i++) {
            client.auth("name", "user" + i);
            rig.authTasks.remove().run();
            rig.settle();
        }
    }
}
