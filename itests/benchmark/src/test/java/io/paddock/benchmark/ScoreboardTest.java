package io.paddock.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class ScoreboardTest {
    private final Scoreboard scoreboard = new Scoreboard();

    @Test
    void aRateIsComparedWithZooKeepersHighest() {
        add(1, Contender.PADDOCK, Row.SET, 900_000, 100_000, 600_000);
        add(1, Contender.STOCK, Row.SET, 50_000);
        add(1, Contender.TUNED, Row.SET, 200_000);
        add(1, Contender.NETTY, Row.SET, 150_000);
        assertThat(scoreboard.markdown())
                .contains("| setData, pipelined | 600k/s | 50.0k/s | 200k/s | 150k/s | 200k/s | 3.00x | 3x |");
    }

    @Test
    void aTimeIsComparedWithZooKeepersLowest() {
        add(3, Contender.PADDOCK, Row.LATENCY, 0.3, 0.5);
        add(3, Contender.STOCK, Row.LATENCY, 0.8);
        add(3, Contender.NETTY, Row.LATENCY, 0.2);
        assertThat(scoreboard.markdown()).contains("| 0.40 ms | 0.80 ms |  | 0.20 ms | 0.20 ms | 0.50x | 1.2x |");
    }

    @Test
    void oneTrialThatDropsConnectionsShows() {
        add(3, Contender.PADDOCK, Row.KILL_DROPS, 0, 0, 75);
        assertThat(scoreboard.markdown()).contains("| 25% |  |  |  |  |  | none |");
    }

    private void add(int servers, Contender contender, Row row, double... values) {
        Arrays.stream(values).forEach(value -> scoreboard.add(servers, contender, row, value));
    }
}
