package io.paddock.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ScoreboardTest {
    private final Scoreboard scoreboard = new Scoreboard();

    @Test
    void aRateIsComparedWithZooKeepersHighest() {
        add(0, 1, Contender.PADDOCK, Row.SET, 900_000, 100_000, 600_000);
        add(0, 1, Contender.STOCK, Row.SET, 50_000);
        add(0, 1, Contender.TUNED, Row.SET, 200_000);
        add(0, 1, Contender.NETTY, Row.SET, 150_000);
        assertThat(scoreboard.markdown())
                .contains("| setData, pipelined | 600k/s | 50.0k/s | 200k/s | 150k/s | 200k/s | 3.00x | 3x |");
    }

    @Test
    void aTimeIsComparedWithZooKeepersLowest() {
        add(0, 3, Contender.PADDOCK, Row.LATENCY, 0.3, 0.5);
        add(0, 3, Contender.STOCK, Row.LATENCY, 0.8);
        add(0, 3, Contender.NETTY, Row.LATENCY, 0.2);
        assertThat(scoreboard.markdown()).contains("| 0.40 ms | 0.80 ms | 0.20 ms | 0.20 ms | 0.50x | 1.2x |");
    }

    @Test
    void oneTrialThatDropsConnectionsShows() {
        add(0, 3, Contender.PADDOCK, Row.KILL_DROPS, 0, 0, 75);
        assertThat(scoreboard.markdown()).contains("| 25% |  |  | none |");
    }

    @Test
    void eachRatioIsTakenWithinItsOwnRun() {
        addRun(0, 400_000, 100_000, 200_000);
        addRun(1, 600_000, 100_000, 50_000);
        addRun(2, 900_000, 300_000, 100_000);
        assertThat(scoreboard.markdown())
                .contains("| 600k/s (400k/s to 900k/s) | 100k/s | 100k/s | 200k/s | 3.00x (2.00x to 6.00x) | 3x |");
    }

    @Test
    void theChartTellsAMissedTargetFromOneThatIsMet() {
        addRun(0, 299_000, 100_000, 100_000);
        add(0, 3, Contender.PADDOCK, Row.KILL_GAP, 100);
        add(0, 3, Contender.STOCK, Row.KILL_GAP, 300);
        assertThat(Chart.svg(scoreboard.standings()))
                .containsSubsequence(
                        "setData", "<circle class='missed'", "2.99x", "killed", "<circle class='met'", "3.00x");
    }

    private void addRun(int run, double paddock, double tuned, double netty) {
        add(run, 1, Contender.PADDOCK, Row.SET, paddock);
        add(run, 1, Contender.TUNED, Row.SET, tuned);
        add(run, 1, Contender.NETTY, Row.SET, netty);
    }

    private void add(int run, int servers, Contender contender, Row row, double... values) {
        Arrays.stream(values).forEach(value -> scoreboard.add(run, servers, contender, row, value));
    }
}
