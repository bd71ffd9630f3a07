package io.paddock.simulator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.simulator.world.Coverage;
import io.paddock.simulator.world.Milestone;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SeedsTest {
    private static final int SEEDS = 500;

    static List<Long> seedsThatOnceFailed() throws IOException {
        try (var file = new BufferedReader(
                new InputStreamReader(SeedsTest.class.getResourceAsStream("/failed-seeds.txt"), UTF_8))) {
            return file.lines()
                    .filter(line -> !line.startsWith("#"))
                    .flatMap(line -> Stream.of(line.strip().split("\\s+", -1)))
                    .filter(word -> !word.isEmpty())
                    .map(Long::valueOf)
                    .toList();
        }
    }

    @Test
    void hundredsOfSeedsKeepEveryPromiseAndReachEveryMilestone() {
        var coverage = new Coverage();

        LongStream.range(0, SEEDS).forEach(seed -> coverage.add(Simulator.run(seed)));

        assertThat(Milestone.values())
                .allSatisfy(each ->
                        assertThat(coverage.runs(each)).as("runs with %s", each).isGreaterThanOrEqualTo(SEEDS / 50));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seedsThatOnceFailed")
    void aSeedThatOnceFailedKeepsEveryPromise(long seed) {
        assertThat(Simulator.run(seed).times(Milestone.WRITE_ANSWERED)).isPositive();
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void aSeedGivesTheSameRunEveryTimeWithOrWithoutATrace(long seed) {
        List<String> first = new ArrayList<>();
        List<String> second = new ArrayList<>();

        Coverage traced = Simulator.trace(seed, first::add);
        Simulator.trace(seed, second::add);

        assertThat(first).hasSizeGreaterThan(100).anyMatch(line -> line.contains(" LOG "));
        assertThat(second).isEqualTo(first);
        assertThat(Simulator.run(seed)).hasToString(traced.toString());
    }
}
