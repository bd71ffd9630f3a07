package io.paddock.journal.host;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

final class WorkerTest {
    @Test
    void aRepeatingTaskOutlivesItsFailures() throws InterruptedException {
        var runs = new CountDownLatch(3);
        try (var worker = new Worker("test")) {
            worker.every(() -> Duration.ofMillis(1), () -> {
                runs.countDown();
                throw new IllegalStateException("as the test intends");
            });
            assertThat(runs.await(60, SECONDS)).isTrue();
        }
    }
}
