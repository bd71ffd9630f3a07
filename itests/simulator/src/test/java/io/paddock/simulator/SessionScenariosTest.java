package io.paddock.simulator;

import static io.paddock.simulator.Stage.shows;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.ErrorCode;
import io.paddock.protocol.OpCode;
import io.paddock.quorum.zab.Message;
import io.paddock.simulator.client.Call;
import io.paddock.simulator.client.Client;
import io.paddock.simulator.client.Request;
import io.paddock.simulator.ensemble.ClientSocket;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.world.Loop;
import io.paddock.simulator.world.Milestone;
import io.paddock.tree.Step;
import io.paddock.tree.Txn;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** Sessions and requests that once went wrong in ZooKeeper. The numbers are its issues'. */
class SessionScenariosTest {
    /** 2355. */
    @Scenario
    void aFollowerThatLosesItsLinkAtASessionsCloseStillDeletesTheEphemeral(long seed) {
        try (var stage = new Stage(seed)) {
            Host follower = stage.followers.get(0);
            Client client = stage.connect(stage.leader);
            stage.answer(client.send(stage.createEphemeral("/ephemeral")));
            stage.await("the create to spread", stage.ensemble::isLevel);
            stage.network.block(packet -> packet.to() == follower.id() && packet.is(Message.Propose.class));
            stage.answer(client.send(new Request.CloseSession()));
            assertThat(shows(follower, "/ephemeral")).isTrue();

            stage.network.reset(stage.leader, follower);
            stage.network.unblockAll();

            stage.await("the follower to catch up", follower::isLevel);
            assertThat(shows(follower, "/ephemeral")).isFalse();
        }
    }

    /** 2623. */
    @Scenario
    void aCheckOutsideAMultiIsRefusedAndNeverReplicated(long seed) {
        try (var stage = new Stage(seed)) {
            long before = stage.ensemble.ledger().last();
            List<WireReader> frames = new ArrayList<>();
            var closed = new AtomicBoolean();
            ClientSocket socket = stage.followers.get(0).process().accept(new ClientSocket.Listener() {
                @Override
                public void received(WireReader frame) {
                    frames.add(frame);
                }

                @Override
                public void closedByServer() {
                    closed.set(true);
                }
            });

            socket.send(new WireWriter()
                    .writeInt(0)
                    .writeLong(0)
                    .writeInt(30_000)
                    .writeLong(0)
                    .writeBytes(new byte[16])
                    .toArray());
            socket.send(new WireWriter()
                    .writeInt(1)
                    .writeInt(OpCode.CHECK.number())
                    .writeString("/first")
                    .writeInt(0)
                    .toArray());

            stage.await("the server to hang up", closed::get);
            stage.pass(100);
            WireReader reply = frames.get(1);
            reply.readRaw(Integer.BYTES + Long.BYTES);
            assertThat(reply.readInt()).isEqualTo(ErrorCode.UNIMPLEMENTED.number());
            assertThat(stage.ensemble
                            .ledger()
                            .between(before, stage.ensemble.ledger().last()))
                    .extracting(Step::txn)
                    .singleElement()
                    .isInstanceOf(Txn.Opened.class);
        }
    }

    /** 2886. */
    @Scenario
    void aClientWhoseSessionADelayedResumeTakesBackIsDisconnectedAndGoesOn(long seed) {
        try (var stage = new Stage(seed)) {
            Host slow = stage.followers.get(0);
            Client client = stage.connect(stage.leader);
            resumeTwice(stage, client, slow, stage.followers.get(1));

            stage.network.unblockAll();

            stage.await(
                    "the late resume",
                    () -> stage.ensemble
                                    .ledger()
                                    .tree()
                                    .session(client.sessionId())
                                    .attachment()
                                    .serverId()
                            == slow.id());
            Call stale = client.send(new Request.Multi(List.of(stage.node("/multi", false))));
            stage.await("the disconnection", stale::isLost);
            stage.await("a third resume", client::isConnected);
            stage.answer(client.send(new Request.Multi(List.of(stage.node("/multi", false)))));
            assertThat(stage.times(Milestone.SESSION_RESUMED)).isEqualTo(3);
        }
    }

    /** The same late resume, while the client's server is in touch with the leader but too far behind to hear of it. */
    @Scenario
    void aClientOfAServerThatLagsIsDisconnectedBeforeItsSessionExpiresElsewhere(long seed) {
        try (var stage = new Stage(seed, setup -> {
            Stage.forgetful(setup);
            setup.voters = 5;
            setup.syncLimitMillis = 10_000;
        })) {
            Host lagging = stage.followers.get(1);
            Client busy = stage.connect(stage.leader);
            Client client = stage.simulation.addClient(1_000, () -> stage.leader);
            stage.await("a session", client::isConnected);
            Runnable goOn = resumeTwice(stage, client, stage.followers.get(0), lagging);
            Loop log = lagging.process().logThread();
            log.hold();

            stage.answer(busy.send(Request.sureWrite(stage.simulation.auditor.newData(10_000))));

            goOn.run();

            stage.await("the disconnection", () -> !client.isConnected());
            log.release();
        }
    }

    /** 4306. */
    @Test
    void closingASessionWithMegabytesOfEphemeralPathsIsASmallEntry() {
        try (var stage = new Stage(1)) {
            Client client = stage.connect(stage.leader);
            int nodes = stage.ensemble.ledger().tree().nodeCount();
            for (int i = 0; i < 2_000; i++) {
                stage.answer(client.send(stage.createEphemeral("/" + "e".repeat(1_000) + i)));
            }
            stage.await("the creates to spread", stage.ensemble::isLevel);

            Call close = client.send(new Request.CloseSession());

            stage.awaitProposal();
            assertThat(stage.leader.machine().uncommitted().get(0).payload()).hasSizeLessThan(100);
            stage.answer(close);
            assertThat(stage.ensemble.ledger().tree().nodeCount()).isEqualTo(nodes);
        }
    }

    /** Moves a client on while its first resume is held up, and returns what lets that one through. */
    private static Runnable resumeTwice(Stage stage, Client client, Host slow, Host next) {
        var heldUp = new AtomicBoolean();
        Runnable goOn = stage.network.block(packet -> {
            heldUp.compareAndSet(false, packet.from() == slow.id() && packet.is(Message.Forward.class));
            return packet.from() == slow.id() && heldUp.get();
        });
        client.moveTo(() -> slow);
        stage.await("the resume to be held up", heldUp::get);
        client.moveTo(() -> next);
        stage.await("the second resume", client::isConnected);
        return goOn;
    }
}
