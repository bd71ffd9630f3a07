package io.paddock.console;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.monitor.DurationMeter;
import io.paddock.api.monitor.Durations;
import io.paddock.internal.monitor.Sizes;
import io.paddock.internal.monitor.Traffic;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrafficHistoryTest {
    private final TrafficHistory history = new TrafficHistory();
    private final DurationMeter writes = new DurationMeter();

    @Test
    void viewersShareOnePointASecondWithTheRatesSinceTheLast() {
        writes.add(MILLISECONDS.toNanos(900), 5_000);
        assertThat(poll(0)).isEmpty();
        writes.add(MILLISECONDS.toNanos(2), 100);
        assertThat(poll(500)).isEmpty();
        assertThat(poll(2_000)).singleElement().satisfies(point -> {
            assertThat(point.writes()).isEqualTo(50);
            assertThat(point.writeP99()).isBetween(1.0, 2.5);
            assertThat(point.readP99()).isNull();
        });
    }

    @Test
    void theTimeInWhichNobodyLookedIsAGapAndOldPointsAreDropped() {
        poll(0);
        poll(1_000);
        assertThat(poll(61_000)).extracting(TrafficHistory.Point::age).containsExactly(60.0);
        assertThat(poll(200_000)).isEmpty();
    }

    private List<TrafficHistory.Point> poll(long millis) {
        return history.add(
                new Traffic(0, 0, Durations.NONE, writes.read(), Sizes.NONE, 0, 0, 0, 0), MILLISECONDS.toNanos(millis));
    }
}
