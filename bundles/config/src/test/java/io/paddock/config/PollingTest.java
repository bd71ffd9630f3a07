package io.paddock.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.config.routing.Polling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Queue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class PollingTest {
    @Test
    void itSlowsDownAtRestAndIsBriskAgainAfterAChange() {
        var delays = new ArrayList<Long>();
        Queue<Runnable> due = new ArrayDeque<>();
        var thread = new ScheduledThreadPoolExecutor(0) {
            @Override
            public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
                delays.add(unit.toMillis(delay));
                due.add(task);
                return null;
            }
        };

        Polling.start(thread, () -> delays.size() == 100);
        while (delays.size() < 200) {
            due.remove().run();
        }
        assertThat(delays.subList(0, 60)).containsOnly(150L);
        assertThat(delays.subList(60, 100)).containsOnly(650L);
        assertThat(delays.subList(100, 160)).containsOnly(150L);
        assertThat(delays.subList(160, 200)).containsOnly(650L);

        thread.shutdown();
        due.remove().run();
        assertThat(due).isEmpty();
    }
}
