package io.paddock.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.internal.transport.Limit;
import io.paddock.protocol.CreateMode;
import io.paddock.protocol.OpCode;
import java.util.ArrayDeque;
import java.util.Deque;
import org.junit.jupiter.api.Test;

class CommitLagTest {
    private final Rig rig = new Rig();

    @Test
    void aLaneThatWasNotWokenIsNotBlamedForItsLag() {
        TestClient writer = rig.connect().create("/a", CreateMode.PERSISTENT);
        rig.settle();
        var idle = new TestClient(rig.server.openLane(rig.loop::add)).handshake(30_000, 0, null, false);
        rig.settle();
        rig.server.limiter().configure(rig.server.limiter().limits().with(Limit.COMMIT_LAG, 16 << 10));
        for (int i = 0; i < 200; i++) {
            writer.set("/a", "x");
            rig.settle();
        }
        assertThat(idle.closed).isFalse();
        assertThat(rig.server.limitCounts().get(Limit.COMMIT_LAG)).isZero();
    }

    @Test
    void theDeletesOfASessionsEndCountTowardsALanesLag() {
        TestClient leaving = rig.connect();
        for (int i = 0; i < 20; i++) {
            leaving.create("/" + i + "x".repeat(100_000), CreateMode.EPHEMERAL);
            rig.settle();
        }
        rig.server.limiter().configure(rig.server.limiter().limits().with(Limit.COMMIT_LAG, 1 << 20));
        Deque<Runnable> stalledLoop = new ArrayDeque<>();
        var late = new TestClient(rig.server.openLane(stalledLoop::add));
        leaving.send(OpCode.CLOSE_SESSION, out -> {});
        rig.settle();
        rig.connect();
        stalledLoop.remove().run();
        assertThat(late.closed).isTrue();
        assertThat(rig.server.limitCounts().get(Limit.COMMIT_LAG)).isOne();
    }
}
