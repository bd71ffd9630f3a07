package io.paddock.server;

import static io.paddock.protocol.CreateMode.PERSISTENT;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.internal.transport.Lane;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FullLogTest {
    private static final String DATA = "x".repeat(1_000);

    private final Rig rig = new Rig();
    private final TestClient writer = rig.open(3_000);
    private final TestClient other = rig.connect();

    @BeforeEach
    void fillTheLog() {
        writer.create("/a", PERSISTENT).create("/b", PERSISTENT);
        rig.settle();
        writer.heard();
        leaveRoom(0);
    }

    private void leaveRoom(long bytes) {
        rig.server.logBudget().followDisk(() -> bytes);
        rig.pass(Lane.TICK_MILLIS);
    }

    @Test
    void overwritesWaitForRoomWhileSessionsAndDeletesGoOn() {
        writer.set("/a", DATA).set("/a", DATA);
        other.delete("/b");
        rig.pass(500);
        assertThat(writer.heard()).isEmpty();
        assertThat(other.heard()).containsExactly("OK");
        assertThat(rig.connect().sessionId).isPositive();

        leaveRoom(1_500);
        assertThat(writer.heard()).containsExactly("OK");
        leaveRoom(1_500);
        assertThat(writer.heard()).containsExactly("OK");
    }

    @Test
    void heldWritesAskForOneTickAtATimeHoweverRareTheRegularOnesAre() {
        writer.set("/a", DATA);
        rig.settle();
        other.set("/b", DATA);
        rig.settle();
        assertThat(rig.ticksAskedAfterNanos).containsExactly(50_000_000L);
        rig.pass(50);
        assertThat(rig.ticksAskedAfterNanos).hasSize(2);
        leaveRoom(1 << 20);
        assertThat(rig.ticksAskedAfterNanos).hasSize(2);
    }

    @Test
    void sessionsTakeTurnsAtTheRoom() {
        writer.set("/a", DATA).set("/a", DATA);
        rig.settle();
        other.set("/b", DATA);
        rig.settle();
        leaveRoom(1_500);
        leaveRoom(1_500);
        assertThat(writer.heard()).containsExactly("OK");
        assertThat(other.heard()).containsExactly("OK");
    }

    @Test
    void withNoRoomWritesAreRefusedLongBeforeTheSessionIsInDanger() {
        writer.set("/a", DATA).set("/a", DATA).delete("/b");
        rig.pass(1_200);
        assertThat(writer.heard()).containsExactly("QUOTA_EXCEEDED", "QUOTA_EXCEEDED", "OK");
        assertThat(writer.closed).isFalse();
    }
}
