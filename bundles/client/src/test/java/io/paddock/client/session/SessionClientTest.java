package io.paddock.client.session;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

class SessionClientTest implements Dialer {
    private final CountDownLatch attempts = new CountDownLatch(2);

    @Test
    void aTickThatFailsIsNotTheLast() throws InterruptedException {
        var loop = new Loop("test");
        var unused = new SessionClient("test", Duration.ofSeconds(10), this, loop, true);
        try {
            assertThat(attempts.await(60, SECONDS)).isTrue();
        } finally {
            loop.stop();
        }
    }

    @Override
    public Optional<Line> dial(Listener listener) {
        attempts.countDown();
        throw new IllegalStateException("thrown on purpose");
    }

    @Override
    public int requestLimit() {
        return 1 << 20;
    }
}
