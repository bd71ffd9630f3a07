package io.paddock.quorum.zab;

import static io.paddock.quorum.zab.TestEnsemble.file;
import static io.paddock.quorum.zab.TestEnsemble.line;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.Standing;
import io.paddock.quorum.ListMachine;
import io.paddock.quorum.MemoryJournal;
import io.paddock.quorum.membership.Membership;
import io.paddock.quorum.zab.Message.NewLeader;
import io.paddock.quorum.zab.Message.SnapshotPart;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Members whose histories were imported from ZooKeeper. One that is not started yet still runs ZooKeeper. */
class TakeoverTest {
    private static final Membership THREE = file(1, 2, 3);

    private TestEnsemble ensemble = new TestEnsemble(1);

    TakeoverTest() {
        ensemble.importing = true;
    }

    @Test
    void aMinorityWaitsAndPromisesNothing() {
        TestServer first = imported(1, THREE, 4, 3, "a");
        Standing before = first.disk.standing();
        first.start();
        ensemble.run(10_000);

        assertThat(first.role()).isEqualTo(Role.LOOKING);
        assertThat(first.disk.standing()).isEqualTo(before);
    }

    @Test
    void aMajorityElectsTheLongestHistoryAboveEveryPromise() {
        imported(1, THREE, 3, 3, "a", "b").start();
        imported(2, THREE, 7, 3, "a").start();
        ensemble.write("c");
        ensemble.awaitAgreement();

        assertThat(ensemble.leader().id).isEqualTo(1);
        assertThat(ensemble.leader().epoch()).isEqualTo(8);
        assertThat(ensemble.server(2).words()).containsExactly("a", "b", "c");
    }

    @Test
    void aLaterEpochBeatsALongerLog() {
        imported(1, THREE, 3, 3, "a", "never committed").start();
        TestServer synced = imported(2, THREE, 3, 3, "a");
        synced.disk.store(new Standing("", 4, 4, Map.of(Standing.IMPORTED_NOTE, "true")));
        synced.disk.close();
        synced.start();
        ensemble.awaitAgreement();

        assertThat(ensemble.server(1).words()).containsExactly("a");
    }

    @Test
    void aLateMemberLosesItsTailEvenAtTheSameZxid() {
        imported(1, THREE, 3, 3, "a", "b").start();
        imported(2, THREE, 3, 3, "a", "b").start();
        ensemble.write("c");
        imported(3, THREE, 9, 3, "a", "fuzzy").start();
        ensemble.awaitAgreement();

        assertThat(ensemble.server(3).words()).containsExactly("a", "b", "c");
        assertThat(ensemble.server(3).disk.standing().isImported()).isFalse();
    }

    @Test
    void aLateMemberVotesAtOnceAndNeverWins() {
        imported(1, THREE, 3, 3, "a").start();
        imported(2, THREE, 3, 3, "a").start();
        ensemble.write("b");
        ensemble.leader().kill();
        imported(3, THREE, 3, 3, "a", "x", "y", "z").start();
        ensemble.write("c");
        ensemble.awaitAgreement();

        assertThat(ensemble.server(3).words()).containsExactly("a", "b", "c");
    }

    @Test
    void weightsDecideWhatAMajorityIs() {
        var weighted = Membership.parse(List.of(line(1), line(2), line(3), "group.1=1:2:3", "weight.3=3"));
        imported(1, weighted, 3, 3, "a").start();
        imported(2, weighted, 3, 3, "a").start();
        ensemble.run(5000);
        assertThat(ensemble.findLeader()).isEmpty();

        imported(3, weighted, 3, 3, "a", "b").start();
        ensemble.awaitAgreement();
        assertThat(ensemble.server(1).words()).containsExactly("a", "b");
    }

    @Test
    void anObserverIsNoPartOfTheMajority() {
        var file = Membership.parse(List.of(line(1), line(2), line(3), "server.4=host4:2888:3888:observer"));
        imported(4, file, 3, 3, "a", "b").start();
        imported(1, file, 3, 3, "a").start();
        ensemble.run(5000);
        assertThat(ensemble.findLeader()).isEmpty();

        imported(2, file, 3, 3, "a", "b").start();
        ensemble.awaitAgreement();
        assertThat(ensemble.server(4).role()).isEqualTo(Role.OBSERVER);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void emptyServersNeitherCountNorFoundAnEnsembleBesideTheData(long seed) {
        ensemble = new TestEnsemble(seed);
        ensemble.importing = true;
        imported(1, THREE, 3, 3, "stale").start();
        ensemble.add(2, THREE).start();
        ensemble.add(3, THREE).start();
        ensemble.run(10_000);
        assertThat(ensemble.findLeader()).isEmpty();

        for (TestServer empty : ensemble.others(ensemble.server(1))) {
            empty.emptyServersVote = true;
            empty.restart();
        }
        ensemble.awaitAgreement();
        assertThat(ensemble.server(3).words()).containsExactly("stale");
    }

    @Test
    void anEmptyServerCatchesUpOnceTheOthersHaveTakenOver() {
        ensemble.add(3, THREE).start();
        imported(1, THREE, 3, 3, "a").start();
        imported(2, THREE, 3, 3, "a").start();
        ensemble.awaitAgreement();

        assertThat(ensemble.server(3).words()).containsExactly("a");
    }

    @Test
    void importedDataNeverJoinsAnEnsembleThatBeganEmpty() {
        ensemble.found(THREE).write("other");
        ensemble.server(3).kill();
        TestServer stranger = imported(3, THREE, 1, 1, "mine");
        stranger.start();
        ensemble.run(5000);

        assertThat(stranger.role()).isEqualTo(Role.LOOKING);
        assertThat(stranger.words()).containsExactly("mine");
        assertThat(stranger.disk.standing().ensembleId()).isEmpty();
    }

    @Test
    void aCandidateThatNamedTheEnsembleAndFailedJoinsTheNext() {
        ensemble.passes = (from, message) -> !(message instanceof SnapshotPart);
        TestServer failed = imported(1, THREE, 3, 3, "a", "never committed");
        failed.start();
        imported(2, THREE, 3, 3, "a").start();
        ensemble.await(() -> failed.disk.standing().currentEpoch() == 4 && failed.disk.pendingCalls() == 0);
        failed.kill();
        ensemble.heal();
        imported(3, THREE, 3, 3, "a", "b", "c").start();
        ensemble.write("d");
        assertThat(ensemble.leader().disk.standing().ensembleId())
                .isNotEqualTo(failed.disk.standing().ensembleId());

        failed.start();
        ensemble.awaitAgreement();
        assertThat(failed.words()).containsExactly("a", "b", "c", "d");
    }

    @Test
    void aSnapshotSentAheadOfThePromisesReplacesNothing() {
        TestServer candidate = imported(1, THREE, 3, 3, "a", "b");
        TestServer backer = imported(2, THREE, 3, 3, "a");
        candidate.start();
        candidate.stallDisk(true);
        backer.start();
        List<Message> parts = new ArrayList<>();
        ensemble.passes = (from, message) -> !(message instanceof SnapshotPart) || parts.add(message);
        ensemble.run(400);
        assertThat(parts).isNotEmpty();
        assertThat(backer.words()).containsExactly("a");

        candidate.stallDisk(false);
        ensemble.awaitAgreement();
        assertThat(backer.words()).containsExactly("a", "b");
    }

    @Test
    void aMemberThatDiesBetweenItsSnapshotAndItsEpochKeepsItsVote() {
        imported(1, THREE, 3, 3, "a").start();
        imported(2, THREE, 3, 3, "a").start();
        ensemble.write("b");
        ensemble.passes = (from, message) -> !(message instanceof NewLeader);
        TestServer late = imported(3, THREE, 3, 3, "a");
        late.start();
        ensemble.await(() -> late.words().contains("b") && late.disk.pendingCalls() == 0);
        late.kill();
        ensemble.leader().kill();
        ensemble.heal();
        late.start();

        ensemble.write("c");
        ensemble.awaitAgreement();
        assertThat(late.words()).containsExactly("a", "b", "c");
    }

    @Test
    void theMembershipKeepsZooKeepersVersion() {
        ensemble.reconfigEnabled = true;
        Membership dynamic = THREE.withVersion(Zxid.of(2, 5));
        imported(1, dynamic, 3, 3, "a").start();
        imported(2, dynamic, 3, 3, "a").start();

        assertThat(ensemble.leader().machine.published).endsWith("version=200000005");
    }

    @Test
    void aStandaloneServerLeadsAtOnceAndCanGrowLater() {
        TestServer alone = imported(1, Membership.NONE, 0, 0, "a");
        alone.start();
        ensemble.write("b");
        alone.file = THREE;
        alone.restart();
        ensemble.add(2, THREE).start();
        ensemble.add(3, THREE).start();
        ensemble.awaitAgreement();

        assertThat(ensemble.server(3).words()).containsExactly("a", "b");
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 100));
    }

    /** A majority holds the committed words, and any member may lag or have a tail of its own. */
    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void noCrashAtAnyStepLosesWhatEitherHasCommitted(long seed) {
        ensemble = new TestEnsemble(seed);
        ensemble.importing = true;
        ensemble.longestDelayNanos = MILLISECONDS.toNanos(1 + seed % 4 * 6);
        Random random = ensemble.random;
        Membership file = seed % 2 == 0 ? THREE : file(1, 2, 3, 4, 5);
        List<Long> ids = new ArrayList<>(file.members().keySet());
        Collections.shuffle(ids, random);
        for (int i = 0; i < ids.size(); i++) {
            boolean inMajority = i <= ids.size() / 2;
            List<String> words = new ArrayList<>(inMajority ? List.of("a", "b") : List.of("a"));
            long current = inMajority ? 3 : 2 + random.nextInt(2);
            for (int tail = inMajority || current < 3 ? random.nextInt(3) : 0; tail > 0; tail--) {
                words.add("tail of " + ids.get(i));
            }
            imported(ids.get(i), file, current + random.nextInt(3), current, words.toArray(String[]::new));
        }
        for (int step = 0; step < 120; step++) {
            disturb("word" + step);
            ensemble.run(random.nextInt(random.nextInt(10) == 0 ? 400 : 25));
        }
        ensemble.heal();
        ensemble.all().stream().filter(each -> !each.isUp()).forEach(TestServer::start);
        for (int attempt = 0; attempt < 10 && !ensemble.agreed.contains("last"); attempt++) {
            ensemble.leader().submit("last");
            ensemble.run(1000);
        }
        ensemble.awaitAgreement();

        assertThat(ensemble.agreed).startsWith("a", "b").contains("last");
    }

    private void disturb(String word) {
        Random random = ensemble.random;
        TestServer any = ensemble.all().get(random.nextInt(ensemble.all().size()));
        if (!any.isUp()) {
            any.start();
            return;
        }
        switch (random.nextInt(10)) {
            case 0, 1, 2, 3 -> any.kill();
            case 4 -> ensemble.isolate(any);
            case 5, 6 -> ensemble.heal();
            default -> any.submit(word);
        }
    }

    private TestServer imported(long id, Membership file, long accepted, long current, String... words) {
        var disk = new MemoryJournal();
        disk.store(new Standing("", accepted, current, Map.of(Standing.IMPORTED_NOTE, "true")));
        disk.install(new ListMachine.Words(Zxid.of(current, words.length), null, List.of(words)));
        TestServer server = ensemble.add(id, file);
        server.disk.copy(disk);
        return server;
    }
}
