package io.paddock.internal;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LogLimiterTest {
    private final List<String> lines = new ArrayList<>();
    private long nanos = -5;
    private final LogLimiter limiter = new LogLimiter(() -> nanos);

    private void log(String format) {
        limiter.log((line, arguments) -> lines.add(line), format);
    }

    @Test
    void aFloodIsCutShortAndCountedAndHidesNoOtherKindOfLine() {
        for (int i = 0; i < 1_000; i++) {
            log("flood");
        }
        assertThat(lines).hasSize(100);
        lines.clear();
        log("other");
        nanos += SECONDS.toNanos(1);
        log("flood");
        log("flood");
        assertThat(lines).containsExactly("other", "flood (900 such lines were left out)");
    }
}
