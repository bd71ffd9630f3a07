package io.paddock.simulator;

import static io.paddock.simulator.Stage.shows;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.simulator.client.Client;
import io.paddock.simulator.client.Operation;
import io.paddock.simulator.client.Request;
import io.paddock.simulator.disk.DiskStep;
import io.paddock.simulator.disk.Drive;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.world.Loop;
import io.paddock.simulator.world.Milestone;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Crashes and disk errors that once went wrong in ZooKeeper. The numbers are its issues'. */
class DiskScenariosTest {
    /** 1653, 2307, 4269. */
    @ParameterizedTest(name = "by a disk error: {0}")
    @ValueSource(booleans = {false, true})
    void aSyncBySnapshotThatEndsAtAnyStepLeavesAServerThatRestarts(boolean byDiskError) {
        Set<DiskStep> struck = strikeEachStep(countdown -> {
            try (var stage = new Stage(1, Stage::forgetful)) {
                Host follower = stage.leaveFarBehind();
                stage.leader.kill();
                follower.start();
                if (byDiskError) {
                    follower.failAt(countdown);
                } else {
                    follower.dieAt(countdown, follower::cutPower);
                }
                stage.await("the sync to end", () -> !follower.isUp() || follower.serves());
                follower.drive().set(Drive.Trap.NONE);
                stage.bringBack(follower);
            }
        });

        assertThat(struck)
                .contains(
                        DiskStep.BEFORE_CHECKPOINT,
                        DiskStep.AFTER_CHECKPOINT,
                        DiskStep.BEFORE_MANIFEST,
                        DiskStep.AFTER_MANIFEST);
    }

    /** 4643, 4785. */
    @Test
    void aFollowerThatDiesAtAnyStepOfASyncCannotWinOnItsEpochAlone() {
        Set<DiskStep> struck = strikeEachStep(countdown -> {
            try (var stage = new Stage(1)) {
                Host behind = stage.followers.get(0);
                behind.kill();
                stage.write("/committed");
                stage.leader.kill();
                behind.start();
                behind.dieAt(countdown, behind::cutPower);
                stage.await("the sync to end", () -> !behind.isUp() || behind.serves());
                stage.followers.forEach(Host::cutPower);

                behind.start();
                stage.leader.start();

                assertThat(shows(stage.awaitLeader(), "/committed")).isTrue();
            }
        });

        assertThat(struck)
                .contains(
                        DiskStep.BEFORE_APPEND,
                        DiskStep.BEFORE_SYNC,
                        DiskStep.BEFORE_MANIFEST,
                        DiskStep.AFTER_MANIFEST);
    }

    /** 4882. */
    @ParameterizedTest
    @EnumSource(names = {"BEFORE_APPEND", "BEFORE_FLUSH", "BEFORE_SYNC"})
    void aServerWhoseMemoryIsAheadOfItsFailedLogHaltsAndFetchesTheRest(DiskStep failing) {
        try (var stage = new Stage(1)) {
            Host follower = stage.followers.get(0);
            Loop log = follower.process().logThread();
            log.hold();
            stage.write("/only-in-memory");
            stage.await("the commit", () -> shows(follower, "/only-in-memory"));
            follower.failAt(failing::equals);

            log.release();

            stage.await("the halt", () -> !follower.isUp());
            follower.cutPower();
            stage.write("/later");
            stage.bringBack(follower);
            assertThat(shows(follower, "/only-in-memory")).isTrue();
        }
    }

    /** 1573, 3125, 3127, 3145, 3249, 3306 and 4846 all need a fuzzy snapshot. This shows that there is none. */
    @Scenario
    void aCheckpointWrittenWhileTheTreeChangesHoldsOneZxidExactly(long seed) {
        try (var stage = new Stage(seed)) {
            Host leader = stage.leader;
            Client client = stage.connect(leader);
            stage.answer(client.send(stage.create("/parent")));
            stage.answer(client.send(stage.createEphemeral("/first/ephemeral")));
            long began = leader.committed();
            Loop checkpoints = leader.process().checkpointThread();
            checkpoints.hold();
            CompletableFuture<Long> checkpoint = leader.process().journal().checkpoint();
            client.send(new Request.Multi(List.of(
                    stage.node("/parent/child", false),
                    new Operation.Create(
                            "/guarded",
                            stage.simulation.auditor.newData(0),
                            false,
                            false,
                            Operation.Create.ALSO_OPEN))));
            client.send(new Request.Write(new Operation.Delete("/parent/child", Operation.ANY_VERSION)));
            client.send(new Request.Write(new Operation.Delete("/parent", Operation.ANY_VERSION)));
            stage.answer(client.send(new Request.CloseSession()));
            checkpoints.release();
            stage.await("the checkpoint", checkpoint::isDone);

            leader.cutPower();
            stage.bringBack(leader);

            assertThat(checkpoint).isCompletedWithValue(began);
            assertThat(stage.times(Milestone.RECOVERY_FROM_CHECKPOINT)).isEqualTo(1);
            stage.ensemble.compareTrees();
        }
    }

    /** Plays a scenario with a fault at its first step of disk work, then at its second, until it has no more. */
    private static Set<DiskStep> strikeEachStep(Consumer<Predicate<DiskStep>> scenario) {
        List<DiskStep> struck = new ArrayList<>();
        for (int skipped = 0; skipped == struck.size(); skipped++) {
            var left = new AtomicInteger(skipped);
            scenario.accept(step -> left.getAndDecrement() == 0 && struck.add(step));
        }
        return Set.copyOf(struck);
    }
}
