package io.paddock.server;

import static io.paddock.protocol.CreateMode.EPHEMERAL;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.replication.Role;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.internal.admin.Sessions;
import io.paddock.tree.TreeSnapshot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SessionLifeTest {
    private final Rig rig = new Rig();
    private final TestClient client = rig.open(3_000);

    private boolean isAlive() {
        return ((TreeSnapshot) rig.machine.snapshot()).tree().session(client.sessionId) != null;
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSilentSessionExpiresNeverEarlyAndWithin200Millis(boolean connected) {
        rig.pass(1_000);
        client.ping();
        rig.settle();
        if (!connected) {
            client.disconnect();
        }
        rig.pass(2_950);
        assertThat(isAlive()).isTrue();
        rig.pass(200);
        assertThat(isAlive()).isFalse();
        assertThat(client.closed).isTrue();
        assertThat(rig.server.sessions().recentlyEnded())
                .extracting(Sessions.Ended::why)
                .containsExactly(SessionEnd.EXPIRED);
    }

    @Test
    void aLaneThatSleptThroughAShortElectionKeepsItsClients() {
        rig.loseLeader();
        rig.leads = true;
        rig.machine.roleChanged(Role.LEADER);
        for (int i = 0; i < 30; i++) {
            rig.tickReplica();
        }
        rig.runLane();
        assertThat(client.closed).isFalse();
    }

    @Test
    void aClientThatComesBeforeTheServerKnowsItsIdIsOwnedByItAllTheSame() {
        rig.loseLeader();
        rig.machine.assigned(0, null);
        TestClient early = rig.open(3_000);
        rig.machine.assigned(1, null);
        rig.elect();
        for (int i = 0; i < 10; i++) {
            rig.pass(1_000);
            early.ping();
        }
        assertThat(early.sessionId >>> 56).isEqualTo(1);
        assertThat(early.closed).isFalse();
    }

    @Test
    void aCommitWhileTheTransportStopsHarmsNothing() {
        new TestClient(rig.lane).handshake(3_000, 0, null, false);
        rig.runLane();
        rig.lane.close();
        rig.decide();
        rig.commit();
        rig.runLane();
        assertThat(client.closed).isTrue();
        assertThat(isAlive()).isTrue();
    }

    @Test
    void aLaneThatIsStuckDoesNotCostItsClientsTheirSessions() {
        for (int i = 0; i < 200; i++) {
            rig.tickReplica();
        }
        rig.lane.tick();
        rig.tickReplica();
        client.ping();
        rig.pass(1_000);
        assertThat(client.heard()).containsExactly("pong");
        assertThat(isAlive()).isTrue();
    }

    @Test
    void aServerWithoutALeaderHangsUpAtAThirdOfTheTimeoutAndANewLeaderGrantsAFullOne() {
        rig.loseLeader();
        rig.pass(950);
        assertThat(client.closed).isFalse();
        rig.pass(50);
        assertThat(client.closed).isTrue();
        rig.pass(10_000);
        rig.elect();
        rig.pass(2_950);
        assertThat(isAlive()).isTrue();
    }

    @Test
    void aLeaseThatRanOutDuringAPauseIsNotRevivedByTheNextHeartbeat() {
        rig.skip(1_500);
        rig.tickReplica();
        client.ping();
        rig.settle();
        assertThat(client.heard()).isEmpty();
        assertThat(client.closed).isTrue();
    }

    @Test
    void theLeaderExpiresASilentServersSessionAfterItsTimeoutPlusLeaderTimeout() {
        rig.machine.assigned(2, null);
        TestClient elsewhere = rig.open(2_000);
        rig.machine.assigned(1, null);
        rig.elect();
        rig.pass(2_950);
        assertThat(rig.server.sessions().recentlyEnded()).isEmpty();
        rig.pass(50);
        assertThat(rig.server.sessions().recentlyEnded())
                .filteredOn(ended -> ended.id() == elsewhere.sessionId)
                .extracting(Sessions.Ended::why)
                .containsExactly(SessionEnd.ABANDONED);
    }

    @Test
    void anExpiryDecidedBeforeAResumeDoesNotEndTheResumedSession() {
        client.disconnect();
        rig.pass(2_950);
        rig.tickReplica();
        byte[] expiry = rig.submitted.remove(0);
        new TestClient(rig.lane).handshake(3_000, client.sessionId, client.password, false);
        rig.settle();
        rig.submit(expiry);
        rig.settle();
        assertThat(isAlive()).isTrue();
    }

    @Test
    void aWrongPasswordDisturbsNobody() {
        var guesser = new TestClient(rig.lane).handshake(3_000, client.sessionId, new byte[16], false);
        rig.settle();
        client.create("/mine", EPHEMERAL);
        rig.settle();
        assertThat(guesser.sessionId).isZero();
        assertThat(guesser.closed).isTrue();
        assertThat(client.heard()).containsExactly("/mine");
    }

    @Test
    void aHandshakeWaitsOutAShortElection() {
        rig.loseLeader();
        TestClient arriving = rig.connect();
        rig.pass(300);
        rig.elect();
        rig.settle();
        assertThat(arriving.sessionId).isPositive();
    }

    @Test
    void aMemberThatHasNeverSyncedDoesNotOfferItsEmptyTree() {
        var empty = new Rig();
        empty.loseLeader();
        empty.pass(2_000);
        assertThat(empty.ask("isro")).isEqualTo("null");
    }

    @Test
    void readOnlySessionsBeginAfterLeaderTimeoutAndEndWithTheQuorumsReturn() {
        rig.loseLeader();
        rig.pass(1_000);
        assertThat(rig.ask("isro")).isEqualTo("ro");
        assertThat(rig.connect().closed).isTrue();
        var reader = new TestClient(rig.lane)
                .handshake(30_000, 0, null, true)
                .get("/", false)
                .set("/", "x");
        rig.pass(15_000);
        assertThat(reader.heard()).containsExactly("", "NOT_READ_ONLY");
        assertThat(reader.closed).isFalse();
        rig.elect();
        assertThat(reader.closed).isTrue();
    }

    @Test
    void aSocketThatTakesEventsDoesNotKeepASilentClientsSessionAlive() {
        rig.pass(2_000);
        client.readAgain();
        rig.pass(1_200);
        assertThat(isAlive()).isFalse();
    }
}
