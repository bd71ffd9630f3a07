package io.paddock.quorum.zab;

import static io.paddock.quorum.ListMachine.RECONFIG;
import static io.paddock.quorum.zab.TestEnsemble.file;
import static io.paddock.quorum.zab.TestEnsemble.line;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.Zxid;
import io.paddock.api.replication.Role;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Membership;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MembershipChangeTest {
    private final TestEnsemble ensemble = new TestEnsemble(4);

    private static Set<Long> voters(TestServer server) {
        byte[] record = server.machine.committed.membership();
        return record == null
                ? Set.of()
                : Charter.decode(record).voting().members().keySet();
    }

    private void awaitVoters(Long... ids) {
        ensemble.await(
                () -> Stream.of(ids).allMatch(id -> voters(ensemble.server(id)).equals(Set.of(ids))));
        ensemble.run(100);
    }

    private void assertNoLeaderForAWhile() {
        ensemble.run(5000);
        assertThat(ensemble.findLeader()).isEmpty();
    }

    @Test
    void emptyServersWaitForEveryVoter() {
        ensemble.add(1, file(1, 2, 3)).start();
        ensemble.add(2, file(1, 2, 3)).start();
        assertNoLeaderForAWhile();

        ensemble.add(3, file(1, 2, 3)).start();
        ensemble.awaitAgreement();
        assertThat(ensemble.leader().machine.published).endsWith("host3:2888:3888:participant;0.0.0.0:2181\nversion=0");
    }

    @Test
    void overrideFoundsWithAMajority() {
        for (long id = 1; id <= 2; id++) {
            ensemble.add(id, file(1, 2, 3)).emptyServersVote = true;
            ensemble.server(id).start();
        }
        ensemble.write("a");
        ensemble.add(3, file(1, 2, 3)).start();
        ensemble.awaitAgreement();

        assertThat(ensemble.server(3).words()).containsExactly("a");
    }

    @Test
    void wipedServerCannotHelpAStaleOneLoseAWrite() {
        ensemble.found(file(1, 2, 3));
        ensemble.server(1).kill();
        ensemble.write("a");
        ensemble.server(3).kill();
        ensemble.server(2).wipe();
        ensemble.server(1).start();
        ensemble.server(2).start();
        assertNoLeaderForAWhile();

        ensemble.server(3).start();
        ensemble.awaitAgreement();
        ensemble.server(3).kill();
        ensemble.write("b");
        assertThat(ensemble.leader().words()).containsExactly("a", "b");
    }

    @Test
    void wipedServerGetsNoVoteFromALeaderThatOnlyItAnswers() {
        TestServer leader = ensemble.found(file(1, 2, 3)).leader();
        TestServer wiped = ensemble.server(1);
        ensemble.write("a");
        wiped.wipe();
        ensemble.cut(ensemble.server(2), leader);
        wiped.start();
        ensemble.run(500);

        assertThat(wiped.words()).containsExactly("a");
        assertThat(wiped.disk.standing().currentEpoch()).isZero();
    }

    @ParameterizedTest
    @CsvSource({"1, 2", "4, 5"})
    void changeCommitsOnlyWithBothQuorums(long stalled, long alsoStalled) {
        ensemble.reconfigEnabled = true;
        TestServer leader = ensemble.found(file(1, 2, 3)).leader();
        ensemble.add(4, file(3, 4, 5)).start();
        ensemble.add(5, file(3, 4, 5)).start();
        ensemble.write(
                RECONFIG + line(4).replace(";", ":observer;") + "," + line(5).replace(";", ":observer;") + " - -");
        ensemble.awaitAgreement();
        ensemble.server(stalled).stallDisk(true);
        ensemble.server(alsoStalled).stallDisk(true);
        leader.submit(RECONFIG + line(4) + "," + line(5) + " 1,2 -");
        ensemble.run(400);
        assertThat(voters(leader)).contains(1L, 2L);

        ensemble.server(stalled).stallDisk(false);
        ensemble.await(() -> voters(leader).equals(Set.of(3L, 4L, 5L)));
    }

    @Test
    void lastServerWithDataCarriesOnOnlyByTheOverride() {
        ensemble.found(file(1, 2, 3)).write("a");
        for (long id = 1; id <= 2; id++) {
            ensemble.server(id).wipe();
            ensemble.server(id).start();
        }
        assertNoLeaderForAWhile();

        ensemble.server(1).emptyServersVote = true;
        ensemble.server(1).restart();
        ensemble.awaitAgreement();
        assertThat(ensemble.server(2).words()).containsExactly("a");
    }

    @Test
    void copyOfAnotherServersDirectoryHasNoVoteUntilItHasSynced() {
        ensemble.found(file(1, 2, 3)).all().forEach(TestServer::kill);
        ensemble.server(2).disk.copy(ensemble.server(1).disk);
        ensemble.server(1).start();
        ensemble.server(2).start();

        assertNoLeaderForAWhile();
    }

    @Test
    void directoryOfAnotherEnsembleIsRefusedByName() {
        TestServer foreign = new TestEnsemble(5).found(file(1, 2, 3)).server(1);
        ensemble.found(file(1, 2, 3)).write("a");
        ensemble.server(1).kill();
        ensemble.server(1).disk.copy(foreign.disk);
        ensemble.server(1).start();
        ensemble.run(3000);

        assertThat(ensemble.server(1).role()).isEqualTo(Role.LOOKING);
        assertThat(ensemble.leader().zab.status().members().get(0).problem())
                .contains("belongs to ensemble " + foreign.disk.standing().ensembleId());
    }

    @Test
    void standaloneServerGrowsToThreeAndShrinksBackByItsFiles() {
        TestServer first = ensemble.add(1, Membership.NONE);
        first.start();
        ensemble.write("a");
        first.file = file(1, 2, 3);
        first.restart();
        ensemble.add(2, first.file).start();
        ensemble.add(3, first.file).start();
        awaitVoters(1L, 2L, 3L);
        assertThat(ensemble.server(3).words()).containsExactly("a");

        for (TestServer each : ensemble.all()) {
            each.file = file(1);
            each.restart();
            ensemble.run(500);
        }
        ensemble.await(() -> first.role() == Role.STANDALONE);
        ensemble.others(first).forEach(TestServer::kill);
        first.restart();
        ensemble.write("b");
        assertThat(first.words()).containsExactly("a", "b");
    }

    @Test
    void oneFileAloneCannotMakeAMemberStandalone() {
        TestServer leader = ensemble.found(file(1, 2, 3)).leader();
        ensemble.all().forEach(TestServer::kill);
        leader.file = Membership.NONE;
        leader.start();

        assertNoLeaderForAWhile();
    }

    @Test
    void rollingRestartGrowsThreeToFive() {
        ensemble.found(file(1, 2, 3)).write("a");
        ensemble.add(4, file(1, 2, 3, 4, 5)).start();
        ensemble.add(5, file(1, 2, 3, 4, 5)).start();
        for (long id = 1; id <= 3; id++) {
            ensemble.server(id).file = file(1, 2, 3, 4, 5);
            ensemble.server(id).restart();
            ensemble.run(500);
        }
        awaitVoters(1L, 2L, 3L, 4L, 5L);
        ensemble.server(2).kill();
        ensemble.server(3).kill();
        ensemble.run(100);

        ensemble.write("b");
    }

    @Test
    void wildcardOwnAddressesArePublishedAsThePeersKnowThem() {
        for (long id = 1; id <= 3; id++) {
            ensemble.add(id, Membership.parse(file(1, 2, 3).toString().replace("host" + id, "0.0.0.0")))
                    .start();
        }
        ensemble.run(2000);

        assertThat(ensemble.leader().machine.published).isEqualTo(file(1, 2, 3).toString());
    }

    @Test
    void reconfigGrowsOneToThreeWithJoinersThatWereStrangers() {
        ensemble.reconfigEnabled = true;
        ensemble.standaloneEnabled = false;
        TestServer first = ensemble.found(file(1)).leader();
        assertThat(first.machine.published).endsWith("version=100000000");
        ensemble.add(2, file(1, 2)).start();
        ensemble.add(3, file(1, 3)).start();
        ensemble.run(100);
        assertThat(ensemble.server(2).role()).isEqualTo(Role.LOOKING);
        ensemble.write(RECONFIG + line(2) + "," + line(3) + " - -");
        awaitVoters(1L, 2L, 3L);
        first.kill();

        ensemble.write("a");
    }

    @Test
    void wipedFounderWhoseFileListsOnlyItselfFoundsNoSecondEnsemble() {
        ensemble.reconfigEnabled = true;
        ensemble.standaloneEnabled = false;
        TestServer first = ensemble.add(1, file(1));
        ensemble.add(2, file(1, 2));
        ensemble.add(3, file(1, 3));
        ensemble.all().forEach(TestServer::start);
        ensemble.write(RECONFIG + line(2) + "," + line(3) + " - -");
        awaitVoters(1L, 2L, 3L);
        first.wipe();
        first.start();
        ensemble.run(10_000);
        assertThat(first.role()).isEqualTo(Role.LOOKING);
        ensemble.write("a");

        first.file = file(1, 2, 3);
        first.restart();
        ensemble.awaitAgreement();
        assertThat(first.words()).contains("a");
    }

    @Test
    void serversThatReachEachOtherThroughTheSameLocalPortsFoundAnEnsemble() {
        ensemble.add(1, Membership.parse("server.1=0.0.0.0:2888:3888\nserver.2=localhost:4001:4002"))
                .start();
        ensemble.add(2, Membership.parse("server.1=localhost:4001:4002\nserver.2=0.0.0.0:2888:3888"))
                .start();

        ensemble.write("a");
        assertThat(voters(ensemble.leader())).containsExactly(1L, 2L);
    }

    @Test
    void joinerThatNeverCatchesUpDoesNotStopWrites() {
        ensemble.reconfigEnabled = true;
        ensemble.standaloneEnabled = false;
        TestServer first = ensemble.found(file(1)).leader();
        TestServer joiner = ensemble.add(2, file(1, 2));
        joiner.start();
        ensemble.run(100);
        joiner.kill();
        ensemble.write(RECONFIG + line(2) + " - -");
        ensemble.write("a");

        assertThat(first.machine.published).contains("server.2");
        assertThat(voters(first)).containsExactly(1L);
    }

    @Test
    void changeThatWouldLoseTheQuorumIsRefused() {
        ensemble.reconfigEnabled = true;
        TestServer leader = ensemble.found(file(1, 2, 3)).leader();
        ensemble.server(1).kill();
        ensemble.run(100);
        ensemble.write(RECONFIG + "- 2 -");
        ensemble.write(RECONFIG + "- 1,2 -");

        assertThat(leader.machine.refusals).containsExactly(ErrorCode.NEW_CONFIG_NO_QUORUM, ErrorCode.BAD_ARGUMENTS);
    }

    @Test
    void removedLeaderHandsOver() {
        ensemble.reconfigEnabled = true;
        TestServer old = ensemble.found(file(1, 2, 3)).leader();
        ensemble.write(RECONFIG + "- " + old.id + " -");
        awaitVoters(1L, 2L);

        assertThat(ensemble.leader()).isNotSameAs(old);
    }

    @Test
    void serverThatMissedAChangeFindsALeaderItNeverKnew() {
        ensemble.reconfigEnabled = true;
        ensemble.found(file(1, 2, 3)).server(1).kill();
        ensemble.add(4, file(1, 2, 3, 4)).start();
        ensemble.run(100);
        ensemble.write(RECONFIG + line(4) + " - -");
        ensemble.run(500);
        ensemble.leader().zab.transferLeadership(4);
        ensemble.await(() -> ensemble.server(4).role() == Role.LEADER);
        ensemble.server(1).start();

        awaitVoters(1L, 2L, 3L, 4L);
    }

    @Test
    void planRefusesInZooKeepersOrder() {
        ensemble.reconfigEnabled = true;
        TestServer leader = ensemble.found(file(1, 2, 3)).leader();
        ensemble.run(100);
        assertThat(refusal(leader, 7)).isEqualTo(ErrorCode.BAD_VERSION);
        assertThat(refusal(leader, Zxid.of(1, 0))).isEqualTo(ErrorCode.BAD_ARGUMENTS);
        ensemble.others(leader).forEach(each -> each.stallDisk(true));
        leader.submit(RECONFIG + "- 1 -");
        ensemble.run(100);
        assertThat(refusal(leader, 7)).isEqualTo(ErrorCode.RECONFIG_IN_PROGRESS);

        var disabled = new TestEnsemble(6).found(file(1, 2, 3));
        disabled.run(100);
        assertThat(refusal(disabled.leader(), 7)).isEqualTo(ErrorCode.RECONFIG_DISABLED);
    }

    private static ErrorCode refusal(TestServer leader, long fromVersion) {
        try {
            leader.machine.leadership.plan("nonsense", null, null, fromVersion, 9);
            return ErrorCode.OK;
        } catch (RefusedException e) {
            return e.code();
        }
    }
}
