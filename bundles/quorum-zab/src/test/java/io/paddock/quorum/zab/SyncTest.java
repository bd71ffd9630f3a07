package io.paddock.quorum.zab;

import static io.paddock.quorum.zab.TestEnsemble.file;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.replication.Role;
import io.paddock.quorum.zab.Message.SnapshotPart;
import io.paddock.quorum.zab.Message.Synced;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SyncTest {
    private final TestEnsemble ensemble = new TestEnsemble(2).found(file(1, 2, 3));
    private final TestServer leader = ensemble.leader();
    private final TestServer first = ensemble.others(leader).get(0);
    private final TestServer second = ensemble.others(leader).get(1);

    @ParameterizedTest
    @ValueSource(ints = {0, 2, 100})
    void returningFollowerGetsTheDifferenceFromMemoryOrFromTheLog(int missed) {
        first.kill();
        ensemble.writeMany(missed);
        first.start();
        ensemble.awaitAgreement();

        assertThat(first.words()).hasSize(missed);
        assertThat(first.machine.restores).isZero();
    }

    @Test
    void followerBehindThePurgedLogGetsASnapshotAndKeepsIt() {
        first.kill();
        ensemble.writeMany(100);
        leader.disk.checkpoint(leader.machine.snapshot());
        first.start();
        ensemble.awaitAgreement();
        assertThat(first.machine.restores).isOne();
        ensemble.all().forEach(TestServer::kill);
        first.start();

        assertThat(first.words()).hasSize(100);
    }

    @Test
    void snapshotWaitsForItsReceiverWhileWritesGoOn() {
        first.wipe();
        ensemble.writeMany(100);
        var parts = new AtomicInteger();
        ensemble.passes = (from, message) -> {
            if (message instanceof SnapshotPart && parts.getAndIncrement() == 0) {
                first.pause(true);
            }
            return true;
        };
        first.start();
        ensemble.run(500);
        ensemble.writeMany(20);
        assertThat(parts).hasValue(4);
        first.pause(false);

        ensemble.awaitAgreement();
        assertThat(first.words()).hasSize(120);
    }

    @Test
    void tailThatMissedTheElectionIsCutAtTheRightEntry() {
        ensemble.write("kept");
        ensemble.isolate(leader);
        leader.submit("lost");
        ensemble.await(() -> leader.role() == Role.LOOKING);
        ensemble.write("later");
        leader.restart();
        ensemble.heal();
        ensemble.awaitAgreement();

        assertThat(leader.words()).containsExactly("kept", "later");
        assertThat(leader.machine.restores).isZero();
    }

    @Test
    void writeIsNotCommittedUntilAQuorumHasItOnDisk() {
        ensemble.run(10);
        first.stallDisk(true);
        second.stallDisk(true);
        leader.submit("a");
        ensemble.run(400);
        assertThat(ensemble.agreed).isEmpty();

        first.stallDisk(false);
        ensemble.await(() -> ensemble.agreed.contains("a"));
    }

    @Test
    void writeThatOnlyOneSurvivorHoldsIsKept() {
        ensemble.cut(leader, second);
        ensemble.write("a");
        ensemble.all().forEach(TestServer::kill);
        ensemble.heal();
        first.start();
        second.start();
        ensemble.awaitAgreement();

        assertThat(second.words()).containsExactly("a");
    }

    @Test
    void followerVouchesForAnEpochOnlyWithItsHistoryOnDisk() {
        second.kill();
        ensemble.writeMany(5);
        leader.kill();
        ensemble.passes = (from, message) -> {
            if (message instanceof Synced) {
                ensemble.after(0, second::kill);
            }
            return true;
        };
        second.start();
        ensemble.await(() -> !second.isUp());
        first.kill();
        ensemble.heal();
        second.start();
        leader.start();
        ensemble.awaitAgreement();

        assertThat(ensemble.leader()).isSameAs(second);
        assertThat(second.words()).hasSize(5);
    }

    @Test
    void slowFollowerIsSentOneWindowThenDroppedAndResynced() {
        ensemble.run(10);
        first.stallDisk(true);
        ensemble.writeMany(25);
        assertThat(first.disk.pendingCalls()).isLessThanOrEqualTo(2 * (2048 / 128));
        assertThat(first.role()).isEqualTo(Role.FOLLOWER);
        ensemble.writeMany(75);
        assertThat(first.role()).isEqualTo(Role.LOOKING);
        first.stallDisk(false);

        ensemble.awaitAgreement();
    }

    @Test
    void followerThatAcknowledgesNothingIsDroppedAfterSyncLimit() {
        first.stallDisk(true);
        ensemble.write("a");

        assertThat(ensemble.await(() -> first.role() == Role.LOOKING)).isBetween(3900L, 4200L);
    }

    @Test
    void forwardedRequestsKeepTheirOrderBeyondTheCredit() {
        List<String> words = IntStream.range(0, 1000).mapToObj(i -> "word" + i).toList();
        words.forEach(first::submit);
        ensemble.await(() -> first.words().size() == words.size());

        assertThat(first.words()).isEqualTo(words);
    }

    @Test
    void followerThatMissesCommitsGetsNoLease() {
        first.stallDisk(true);
        ensemble.writeMany(25);
        long behindAt = ensemble.nanos();
        ensemble.run(2000);
        assertThat(first.machine.inTouchNanos).isLessThan(behindAt);

        first.stallDisk(false);
        ensemble.await(() -> first.machine.inTouchNanos > behindAt);
        assertThat(first.words()).hasSize(25);
    }

    @Test
    void followerOfACutOffLeaderGetsNoLease() {
        var five = new TestEnsemble(3).found(file(1, 2, 3, 4, 5));
        TestServer old = five.leader();
        TestServer loyal = five.others(old).get(0);
        five.others(old).stream().skip(1).forEach(other -> five.cut(other, old));
        five.run(5);
        long cutAt = five.nanos();
        five.run(900);

        assertThat(loyal.role()).isEqualTo(Role.FOLLOWER);
        assertThat(loyal.machine.inTouchNanos).isLessThan(cutAt);
        assertThat(old.machine.inTouchNanos).isLessThan(cutAt);
    }

    @Test
    void leaderRemembersHearingAFollowerNoEarlierThanItsLease() {
        ensemble.run(300);
        long lease = first.machine.inTouchNanos;
        first.kill();
        long killedAt = ensemble.nanos();
        ensemble.run(2000);

        assertThat(leader.machine.leadership.lastHeardNanos(first.id)).isBetween(lease, killedAt + 1_000_000);
    }

    @Test
    void followerStaysWhileALongMessageIsArriving() {
        ensemble.cut(leader, first);
        for (int i = 0; i < 30; i++) {
            first.zab.receiving(leader.id);
            ensemble.run(100);
        }

        assertThat(first.role()).isEqualTo(Role.FOLLOWER);
    }
}
