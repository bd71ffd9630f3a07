package io.paddock.quorum.zab;

import static io.paddock.quorum.zab.TestEnsemble.file;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.Standing;
import io.paddock.quorum.membership.Membership;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ElectionTest {
    private final TestEnsemble ensemble = new TestEnsemble(1);

    private TestServer threeServers() {
        return ensemble.found(file(1, 2, 3)).leader();
    }

    private long awaitOtherLeader(TestServer old) {
        return ensemble.await(
                () -> ensemble.findLeader().filter(each -> each != old).isPresent());
    }

    @Test
    void standaloneServerKeepsItsWritesAndPublishesNoConfig() {
        TestServer only = ensemble.add(1, Membership.NONE);
        only.start();
        ensemble.write("a");
        only.kill();
        only.start();
        ensemble.write("b");
        ensemble.run(500);

        assertThat(only.role()).isEqualTo(Role.STANDALONE);
        assertThat(only.words()).containsExactly("a", "b");
        assertThat(only.machine.committed.membership()).isNull();
        assertThat(only.trusted).isEmpty();
        assertThat(ensemble.nanos() - only.machine.inTouchNanos).isLessThanOrEqualTo(only.zab.tickNanos());
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 5, 7})
    void killedLeaderIsReplacedWithoutWaitingForATimer(int size) {
        TestServer old =
                ensemble.found(file(LongStream.rangeClosed(1, size).toArray())).leader();
        long epoch = old.epoch();
        old.kill();

        assertThat(awaitOtherLeader(old)).isLessThan(10);
        assertThat(ensemble.leader().epoch()).isEqualTo(epoch + 1);
    }

    @Test
    void hungLeaderIsReplacedAfterLeaderTimeoutAndThenFollows() {
        TestServer old = threeServers();
        old.pause(true);

        assertThat(awaitOtherLeader(old)).isBetween(950L, 1200L);
        ensemble.write("a");
        long epoch = ensemble.leader().epoch();
        old.pause(false);
        ensemble.awaitAgreement();
        assertThat(old.role()).isEqualTo(Role.FOLLOWER);
        assertThat(old.epoch()).isEqualTo(epoch);
    }

    @Test
    void leaderWithoutAQuorumStepsDown() {
        TestServer old = threeServers();
        ensemble.isolate(old);

        assertThat(ensemble.await(() -> old.role() == Role.LOOKING)).isLessThan(1200);
    }

    @Test
    void leaderThatIsHeardButHearsNobodyIsReplaced() {
        TestServer old = threeServers();
        ensemble.others(old).forEach(other -> ensemble.cut(other, old));

        assertThat(awaitOtherLeader(old)).isLessThan(1500);
    }

    @Test
    void flappingServerNeverDeposesAHealthyLeader() {
        TestServer leader = threeServers();
        TestServer flapping = ensemble.others(leader).get(1);
        long epoch = leader.epoch();
        for (int i = 0; i < 5; i++) {
            ensemble.cut(leader, flapping);
            ensemble.run(3000);
            ensemble.heal();
            flapping.restart();
            ensemble.awaitAgreement();
        }

        assertThat(ensemble.all()).allMatch(each -> each.epoch() == epoch);
    }

    @Test
    void pauseOfEveryServerCausesNoElection() {
        long epoch = threeServers().epoch();
        ensemble.all().forEach(each -> each.pause(true));
        ensemble.run(10_000);
        ensemble.all().forEach(each -> each.pause(false));
        ensemble.run(3000);

        assertThat(ensemble.leader().epoch()).isEqualTo(epoch);
    }

    @Test
    void leaderWhoseDiskStallsYields() {
        TestServer old = threeServers();
        old.stallDisk(true);
        ensemble.write("a");

        assertThat(awaitOtherLeader(old)).isLessThan(1300);
        ensemble.write("b");
    }

    @Test
    void leaderStaysWhenEveryDiskStalls() {
        TestServer leader = threeServers();
        long epoch = leader.epoch();
        ensemble.all().forEach(each -> each.stallDisk(true));
        leader.submit("a");
        ensemble.run(3000);
        assertThat(ensemble.agreed).isEmpty();
        ensemble.all().forEach(each -> each.stallDisk(false));

        ensemble.await(() -> ensemble.agreed.contains("a"));
        assertThat(leader.epoch()).isEqualTo(epoch);
    }

    @Test
    void stoppingLeaderFinishesItsWritesAndHandsOver() {
        TestServer old = threeServers();
        old.submit("a");
        ensemble.await(() -> !old.machine.uncommitted().isEmpty() && old.words().isEmpty());
        old.stop();

        assertThat(old.words()).containsExactly("a");
        assertThat(awaitOtherLeader(old)).isLessThan(10);
    }

    @Test
    void leadershipGoesToTheServerAskedFor() {
        threeServers();
        ensemble.server(2).zab.transferLeadership(1);

        assertThat(ensemble.await(() -> ensemble.server(1).role() == Role.LEADER))
                .isLessThan(10);
        assertThat(ensemble.server(1).zab.status().elections()).last().matches(each -> each.leaderId() == 1);
    }

    @Test
    void serverThatPromisedAFailedCandidateGetsBackIn() {
        TestServer leader = threeServers();
        TestServer returning = ensemble.others(leader).get(0);
        returning.stop();
        Standing was = returning.disk.standing();
        returning.disk.store(new Standing(was.ensembleId(), 9, was.currentEpoch(), was.notes()));
        returning.start();
        ensemble.awaitAgreement();

        assertThat(leader.role()).isEqualTo(Role.LEADER);
        assertThat(leader.epoch()).isEqualTo(10);
    }

    @Test
    void promiseCountsOnlyIfItsServerIsStillThereAfterwards() {
        TestServer old = threeServers();
        long epoch = old.epoch();
        ensemble.passes = (from, message) -> !(message instanceof Message.Alive);
        old.kill();
        ensemble.run(500);

        assertThat(ensemble.others(old)).allSatisfy(each -> {
            assertThat(each.epoch()).isEqualTo(epoch + 1);
            assertThat(each.disk.standing().currentEpoch()).isEqualTo(epoch);
        });
    }

    @Test
    void counterThatRunsOutStartsANewEpoch() {
        ensemble.limits = new Limits(64, 2048, 256, 512, 4096, 64, Zxid.LAST_COUNTER - 4);
        TestServer leader = threeServers();
        long epoch = leader.epoch();
        ensemble.writeMany(3);
        ensemble.await(() -> leader.epoch() == epoch + 1 && leader.role() == Role.LEADER);
        ensemble.write("next");

        assertThat(leader.machine.committed.zxid()).isEqualTo(Zxid.of(epoch + 1, Zxid.LAST_COUNTER - 4));
    }

    @Test
    void observerServesButNeverVotes() {
        ensemble.found(Membership.parse(List.of("server.1=a:1:2", "server.2=b:1:2", "server.3=c:1:2:observer")));
        ensemble.server(3).submit("a");
        ensemble.await(() -> ensemble.server(3).words().contains("a"));
        assertThat(ensemble.server(3).role()).isEqualTo(Role.OBSERVER);
        ensemble.server(1).kill();
        ensemble.run(3000);

        assertThat(ensemble.findLeader()).isEmpty();
    }

    @Test
    void heavyServerIsAQuorumAndWeightlessOneNeverLeads() {
        ensemble.found(Membership.parse(List.of(
                "server.1=a:1:2", "server.2=b:1:2", "server.3=c:1:2", "group.1=1:2:3", "weight.1=2", "weight.3=0")));
        ensemble.server(2).kill();
        ensemble.run(100);
        ensemble.write("a");

        assertThat(ensemble.leader().id).isEqualTo(1);
    }

    @Test
    void everyMemberSeesWhatTheOthersAdvertise() {
        threeServers();
        ensemble.server(1).zab.advertise(Map.of("acl", "digest,ip"));
        ensemble.server(3).kill();
        ensemble.run(100);

        var members = ensemble.server(2).zab.status().members();
        assertThat(members.get(0).facts()).containsEntry("acl", "digest,ip");
        assertThat(members.get(2).problem()).startsWith("unreachable");
    }
}
