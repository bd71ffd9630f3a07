package io.paddock.simulator;

import static io.paddock.simulator.Stage.shows;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Zxid;
import io.paddock.quorum.zab.Message;
import io.paddock.simulator.client.Call;
import io.paddock.simulator.client.Client;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.world.Loop;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.World;

/** Ways of catching up that once went wrong in ZooKeeper. The numbers are its issues'. */
class SyncScenariosTest {
    /** 2418. */
    @Scenario
    void aLeaderWhoseLogHasAGapSendsASnapshotAndNoDifference(long seed) {
        try (var stage = new Stage(seed, setup -> {
            Stage.forgetful(setup);
            setup.voters = 5;
        })) {
            Host stranded = stage.followers.get(0);
            Host gapped = stage.followers.get(1);
            stranded.kill();
            stage.writeMany(2);
            gapped.kill();
            stage.writeMany(40);
            stage.bringBack(gapped);
            assertThat(gapped.process().hasRestoredSince(0)).isTrue();
            stage.makeLeader(gapped);
            stage.writeMany(2);

            stage.bringBack(stranded);

            assertThat(stranded.process().hasRestoredSince(0)).isTrue();
        }
    }

    /** 2872. */
    @Scenario
    void aPowerCutAfterASnapshotAndMoreWritesLeavesNoHole(long seed) {
        try (var stage = new Stage(seed, Stage::forgetful)) {
            Host follower = stage.leaveFarBehind();
            stage.bringBack(follower);
            assertThat(follower.process().hasRestoredSince(0)).isTrue();
            stage.followers.get(1).kill();
            stage.write("/after");

            stage.ensemble.hosts().forEach(Host::cutPower);
            stage.followers.forEach(Host::start);

            assertThat(stage.awaitLeader()).isSameAs(follower);
            assertThat(shows(follower, "/after")).isTrue();
        }
    }

    /** 3104. */
    @Scenario
    void writesDuringASnapshotReachTheLearnerBeforeItCountsAsSynced(long seed) {
        try (var stage = new Stage(seed, Stage::forgetful)) {
            Host follower = stage.leaveFarBehind();
            Runnable goOn = stage.network.block(packet -> packet.is(Message.SnapshotPartTaken.class));
            follower.start();
            stage.awaitPacket(packet -> packet.is(Message.SnapshotPart.class));
            stage.writeMany(5);
            long written = stage.leader.committed();
            assertThat(follower.process().hasRestoredSince(0)).isFalse();
            goOn.run();
            stage.awaitPacket(packet -> packet.is(Message.Synced.class));

            follower.cutPower();
            follower.start();

            assertThat(stage.times(Milestone.SYNC_BY_SNAPSHOT)).isEqualTo(1);
            assertThat(Stage.lastZxid(follower)).isEqualTo(written);
        }
    }

    /** 3642. */
    @Scenario
    void aSnapshotThatWasNotSavedWhenItsLeaderDiedIsSavedBeforeTheNextDifference(long seed) {
        try (var stage = new Stage(seed, Stage::forgetful)) {
            Host follower = stage.leaveFarBehind();
            follower.start();
            Loop checkpoints = follower.process().checkpointThread();
            checkpoints.hold();
            stage.await("the snapshot to be loaded", () -> follower.process().hasRestoredSince(0));
            stage.leader.kill();
            stage.pass(300);
            checkpoints.release();
            stage.write("/on-top");
            long written = stage.ensemble.ledger().last();

            follower.cutPower();
            follower.start();

            assertThat(stage.times(Milestone.SYNC_BY_SNAPSHOT)).isEqualTo(1);
            assertThat(Stage.lastZxid(follower)).isEqualTo(written);
        }
    }

    /** 4394. */
    @Scenario
    void aProposalFromBeforeNewLeaderIsKeptAndAppliedOnlyAtItsCommit(long seed) {
        try (var stage = new Stage(seed)) {
            Host follower = stage.followers.get(0);
            Call write = joinDuringAProposal(stage);
            assertThat(follower.machine().uncommitted()).isNotEmpty();
            assertThat(shows(follower, "/proposed")).isFalse();

            stage.network.unblockAll();

            stage.answer(write);
            stage.await("the commit", () -> shows(follower, "/proposed"));
        }
    }

    /** 4685. */
    @Scenario
    void anAcknowledgementBeforeNewLeaderNeitherCountsNorCostsTheLeaderItsQuorum(long seed) {
        try (var stage = new Stage(seed)) {
            long epoch = stage.leader.epoch();
            Call write = joinDuringAProposal(stage);
            assertThat(write.isOver()).isFalse();

            stage.network.unblockAll();

            assertThat(Zxid.epoch(stage.answer(write).zxid())).isEqualTo(epoch);
            assertThat(stage.leader.leads()).isTrue();
        }
    }

    /** 4925. */
    @Scenario
    void aServerThatCaughtUpPassesOnWhatItWasSentWithoutAHole(long seed) {
        try (var stage = new Stage(seed, setup -> setup.voters = 5)) {
            Host last = stage.followers.get(0);
            Host middle = stage.followers.get(1);
            last.kill();
            stage.writeMany(3);
            middle.kill();
            stage.writeMany(3);
            stage.bringBack(middle);
            stage.writeMany(3);
            stage.makeLeader(middle);

            stage.bringBack(last);

            assertThat(stage.times(Milestone.SYNC_BY_SNAPSHOT)).isZero();
            stage.ensemble.compareTrees();
        }
    }

    /** The first follower logs and acknowledges a write that needs it, while its NewLeader is held up. */
    private static Call joinDuringAProposal(Stage stage) {
        Host joiner = stage.followers.get(0);
        Client client = stage.connect(stage.leader);
        joiner.kill();
        stage.network.block(packet -> packet.is(Message.NewLeader.class));
        Loop otherLog = stage.followers.get(1).process().logThread();
        otherLog.hold();
        stage.world.after(World.millis(1_000), otherLog::release);
        Call write = client.send(stage.create("/proposed"));
        stage.awaitProposal();
        long zxid = Stage.lastZxid(stage.leader);
        joiner.start();
        stage.awaitPacket(packet -> packet.from() == joiner.id() && new Message.Ack(zxid).equals(packet.message()));
        stage.pass(50);
        return write;
    }
}
