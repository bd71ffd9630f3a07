package io.paddock.simulator;

import static io.paddock.simulator.Stage.shows;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Zxid;
import io.paddock.protocol.OpCode;
import io.paddock.quorum.membership.Membership;
import io.paddock.quorum.zab.Message;
import io.paddock.simulator.client.Call;
import io.paddock.simulator.client.Client;
import io.paddock.simulator.client.Request;
import io.paddock.simulator.ensemble.Ensemble;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.world.Loop;
import io.paddock.simulator.world.Milestone;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Changes of leader and of membership that once went wrong in ZooKeeper. The numbers are its issues'. */
class ElectionScenariosTest {
    /** 1154, 1156. */
    @Scenario
    void theTailOfAServerThatMissedTheElectionIsCutAtTheRightRecord(long seed) {
        try (var stage = new Stage(seed)) {
            Host old = stage.leader;
            stage.write("/kept");
            Runnable reconnect = stage.logOnlyOnLeader("/lost");
            long kept = old.committed();
            long lost = Stage.lastZxid(old);
            stage.awaitDurable(old);
            old.kill();
            stage.write("/later");
            reconnect.run();

            stage.bringBack(old);

            assertThat(stage.times(Milestone.TRUNCATION)).isEqualTo(1);
            assertThat(old.drive().holds(kept)).isTrue();
            assertThat(old.drive().holds(lost)).isFalse();
            assertThat(shows(old, "/lost")).isFalse();
        }
    }

    /** 1277. */
    @Scenario
    void writesGoOnUnderANewEpochWhenTheCounterRunsOut(long seed) {
        try (var stage = new Stage(seed, setup -> setup.beginEpochsAt(Zxid.LAST_COUNTER - 9))) {
            Client client = stage.connect(stage.followers.get(0));

            List<Call> calls = IntStream.range(0, 30)
                    .mapToObj(i -> client.send(stage.create("/n" + i)))
                    .toList();

            List<Long> zxids =
                    calls.stream().map(call -> stage.answer(call).zxid()).toList();
            assertThat(zxids).allMatch(zxid -> Zxid.counter(zxid) >= Zxid.LAST_COUNTER - 9);
            assertThat(zxids.stream().map(Zxid::epoch).distinct()).hasSizeGreaterThanOrEqualTo(3);
        }
    }

    /** 2845. */
    @Scenario
    void aServerThatWinsByItsLogAppliesWhatItHadOnlyLogged(long seed) {
        try (var stage = new Stage(seed)) {
            Host ahead = stage.followers.get(0);
            Host behind = stage.followers.get(1);
            stage.network.block(packet -> packet.to() == behind.id() && packet.from() == stage.leader.id());
            stage.network.block(packet -> packet.from() == stage.leader.id()
                    && (packet.is(Message.Commit.class) || packet.is(Message.CastingVote.class)));
            stage.write("/acknowledged");
            assertThat(shows(ahead, "/acknowledged")).isFalse();

            stage.leader.kill();

            assertThat(stage.awaitLeader()).isSameAs(ahead);
            assertThat(shows(ahead, "/acknowledged")).isTrue();
        }
    }

    /** 3023, 3911, 4646. */
    @Scenario
    void aNewLeaderServesOnlyOnceItsHistoryIsOnAFollowersDisk(long seed) {
        try (var stage = new Stage(seed)) {
            Host follower = stage.followers.get(0);
            Runnable reconnect = stage.logOnlyOnLeader("/adopted");
            stage.awaitDurable(stage.leader);
            stage.ensemble.hosts().forEach(Host::kill);
            reconnect.run();
            stage.leader.start();
            follower.start();
            stage.awaitPacket(packet -> packet.is(Message.Admitted.class));
            Loop log = follower.process().logThread();
            log.hold();
            stage.pass(200);
            assertThat(stage.leader.serves()).isFalse();
            log.release();
            stage.await("the leader to show its history", () -> shows(stage.leader, "/adopted"));

            stage.ensemble.hosts().forEach(Host::cutPower);
            stage.followers.forEach(Host::start);

            assertThat(shows(stage.awaitLeader(), "/adopted")).isTrue();
        }
    }

    /** 3829. */
    @Scenario
    void serversAddedByARollingRestartHelpTheNextLeaderCommit(long seed) {
        try (var stage = new Stage(seed, setup -> setup.strangers = 2)) {
            Membership five = Membership.parse(LongStream.rangeClosed(1, 5)
                    .mapToObj(id -> Ensemble.line(id, false))
                    .toList());
            for (long id = 5; id >= 1; id--) {
                Host host = stage.ensemble.host(id);
                host.edit(five);
                if (host.isUp()) {
                    host.stop();
                    stage.await("a stop", () -> !host.isUp());
                }
                host.start();
                stage.pass(300);
                stage.writeMany(1);
            }
            stage.await("five members", () -> stage.ensemble.members().size() == 5 && stage.ensemble.isLevel());

            stage.ensemble.host(1).kill();
            stage.ensemble.host(2).kill();

            stage.write("/by-one-old-and-two-new");
        }
    }

    /** 4712. */
    @Scenario
    void appendsLeftOverFromTheLastRoleDoNotOutliveTheNextSync(long seed) {
        try (var stage = new Stage(seed)) {
            Host old = stage.leader;
            Loop log = old.process().logThread();
            log.hold();
            Runnable reconnect = stage.logOnlyOnLeader("/stale");
            long stale = Stage.lastZxid(old);
            Host next = stage.awaitLeaderOtherThan(old);
            stage.write("/fresh");
            reconnect.run();
            stage.await("the old leader to follow", () -> old.epoch() == next.epoch());
            stage.pass(100);

            log.release();

            stage.await("the old leader to catch up", old::isLevel);
            old.cutPower();
            stage.bringBack(old);
            assertThat(old.drive().holds(stale)).isFalse();
            assertThat(shows(old, "/stale")).isFalse();
        }
    }

    /** 1675, 2136. */
    @Scenario
    void aDeposedLeaderDoesNotAnswerSync(long seed) {
        try (var stage = new Stage(seed)) {
            Host old = stage.leader;
            Client client = stage.connect(old);
            Runnable reconnect = stage.network.isolate(old);
            old.process().quorumThread().hold();
            stage.awaitLeaderOtherThan(old);
            stage.write("/new");
            old.process().quorumThread().release();

            Call sync = client.send(new Request.Sync());
            Call read = client.send(new Request.Read(OpCode.EXISTS, "/new", false));

            stage.await(
                    "the old leader to take the sync",
                    () -> old.leads() && !old.machine().uncommitted().isEmpty());
            stage.pass(2_000);
            assertThat(sync.isOver()).isFalse();
            reconnect.run();
            assertThat(stage.answer(read).zxid())
                    .isGreaterThanOrEqualTo(sync.answer().zxid());
        }
    }
}
