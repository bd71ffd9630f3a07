package io.paddock.quorum.zab;

import static io.paddock.quorum.ListMachine.RECONFIG;
import static io.paddock.quorum.zab.TestEnsemble.file;
import static io.paddock.quorum.zab.TestEnsemble.line;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Zxid;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Run more seeds with {@code -Dseeds=N}. */
class RandomFaultsTest {
    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 100));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void nothingCommittedIsLostAndTheEnsembleRecovers(long seed) {
        var ensemble = new TestEnsemble(seed);
        ensemble.reconfigEnabled = true;
        ensemble.longestDelayNanos = MILLISECONDS.toNanos(1 + seed % 7 * 5);
        if (seed % 5 == 0) {
            ensemble.limits = new Limits(64, 512, 64, 128, 2048, 64, Zxid.LAST_COUNTER - 20);
        }
        var members = seed % 2 == 0 ? file(1, 2, 3) : file(1, 2, 3, 4, 5);
        members.members().keySet().forEach(id -> ensemble.add(id, members).start());
        for (int step = 0; step < 200; step++) {
            disturb(ensemble, seed % 3 == 0, "word" + step);
            ensemble.run(ensemble.random.nextInt(ensemble.random.nextInt(8) == 0 ? 1500 : 40));
        }
        ensemble.heal();
        for (TestServer each : ensemble.all()) {
            each.pause(false);
            each.stallDisk(false);
            if (!each.isUp()) {
                each.start();
            }
        }
        for (int attempt = 0; attempt < 10 && !ensemble.agreed.contains("last"); attempt++) {
            ensemble.leader().submit("last");
            ensemble.run(1000);
        }
        ensemble.awaitAgreement();

        assertThat(ensemble.agreed).contains("last");
    }

    private static void disturb(TestEnsemble ensemble, boolean reconfigures, String word) {
        Random random = ensemble.random;
        TestServer any = ensemble.all().get(random.nextInt(ensemble.all().size()));
        TestServer target = random.nextInt(4) == 0 ? ensemble.findLeader().orElse(any) : any;
        TestServer other =
                ensemble.others(target).get(random.nextInt(ensemble.all().size() - 1));
        if (!target.isUp()) {
            target.start();
            return;
        }
        switch (random.nextInt(30)) {
            case 0, 1 -> target.kill();
            case 2 -> ensemble.cut(target, other);
            case 3 -> ensemble.unlink(target.id, other.id);
            case 4 -> target.pause(true);
            case 5 -> target.stallDisk(true);
            case 6, 7, 8 -> ensemble.heal();
            case 9, 10, 11 ->
                ensemble.all().forEach(each -> {
                    each.pause(false);
                    each.stallDisk(false);
                });
            case 12 -> target.disk.checkpoint(target.machine.snapshot());
            case 13 -> target.run(0, () -> target.zab.transferLeadership(other.id));
            case 14, 15 -> {
                if (reconfigures) {
                    target.submit(RECONFIG + (random.nextBoolean() ? line(other.id) + " - -" : "- " + other.id + " -"));
                } else if (ensemble.all().stream().allMatch(RandomFaultsTest::holdsData)) {
                    target.wipe();
                }
            }
            default -> IntStream.rangeClosed(0, random.nextInt(5)).forEach(i -> target.submit(word + "." + i));
        }
    }

    /** One lost disk at a time. */
    private static boolean holdsData(TestServer server) {
        return server.disk.pendingCalls() == 0
                && server.disk.standing().currentEpoch() > 0
                && server.machine.committed.membership() != null;
    }
}
