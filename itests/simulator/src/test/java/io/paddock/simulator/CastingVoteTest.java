package io.paddock.simulator;

import static io.paddock.simulator.Stage.shows;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.quorum.zab.Message;
import io.paddock.simulator.client.Call;
import io.paddock.simulator.client.Client;
import io.paddock.simulator.client.Request;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.world.Loop;

/** A follower commits without word from the leader when its own disk completes a quorum, and only then. */
class CastingVoteTest {
    @Scenario
    void aWriteThatTheLeaderNeverKnewCommittedSurvivesIt(long seed) {
        try (var stage = new Stage(seed)) {
            Client client = connectToFollower(stage);
            stage.network.block(packet -> packet.is(Message.Ack.class));

            stage.answer(client.send(stage.create("/early")));

            assertThat(shows(stage.leader, "/early")).isFalse();
            stage.leader.cutPower();
            stage.network.unblockAll();
            assertThat(shows(stage.awaitLeaderOtherThan(stage.leader), "/early"))
                    .isTrue();
        }
    }

    @Scenario
    void bothDisksMustHaveTheWrite(long seed) {
        try (var stage = new Stage(seed)) {
            Client client = connectToFollower(stage);
            stage.followers.get(1).kill();
            for (Host slow : new Host[] {stage.leader, stage.followers.get(0)}) {
                Loop log = slow.process().logThread();
                log.hold();

                Call write = client.send(stage.create("/on-" + slow.id()));

                stage.pass(200);
                assertThat(write.isAnswered()).isFalse();
                log.release();
                stage.answer(write);
            }
        }
    }

    @Scenario
    void aFollowerWithASlowDiskAnswersOnTheOthersVotes(long seed) {
        try (var stage = new Stage(seed)) {
            Client client = connectToFollower(stage);
            Loop log = stage.followers.get(0).process().logThread();
            log.hold();

            stage.answer(client.send(stage.create("/elsewhere")));

            assertThat(shows(stage.leader, "/elsewhere")).isTrue();
            log.release();
        }
    }

    @Scenario
    void theEndOfASessionWaitsForTheLeader(long seed) {
        try (var stage = new Stage(seed)) {
            Client client = connectToFollower(stage);
            stage.answer(client.send(stage.createEphemeral("/ephemeral")));
            stage.await("the create to spread", stage.ensemble::isLevel);
            stage.network.block(packet -> packet.is(Message.Ack.class));

            Call close = client.send(new Request.CloseSession());

            stage.pass(200);
            assertThat(stage.followers).allMatch(follower -> shows(follower, "/ephemeral"));
            stage.network.unblockAll();
            stage.answer(close);
        }
    }

    private static Client connectToFollower(Stage stage) {
        Client client = stage.connect(stage.followers.get(0));
        stage.await("all to be level", stage.ensemble::isLevel);
        return client;
    }
}
