package io.paddock.console;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.monitor.Durations;
import io.paddock.internal.monitor.Traffic;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The points of the charts. Viewers' polls take the samples and share them, so a closed console costs nothing. */
final class TrafficHistory {
    private static final long MIN_STEP_NANOS = MILLISECONDS.toNanos(800);
    private static final long MAX_STEP_NANOS = SECONDS.toNanos(10);
    private static final long SPAN_NANOS = SECONDS.toNanos(120);

    /** Rates are per second, and times in milliseconds. A time is null if nothing was timed. */
    record Point(
            double age,
            double reads,
            double writes,
            @Nullable Double readP99,
            @Nullable Double writeMedian,
            @Nullable Double writeP99) {}

    private record Sample(long nanos, long stepNanos, Durations reads, Durations writes) {
        Point seenAt(long now) {
            double seconds = stepNanos / 1e9;
            return new Point(
                    (now - nanos) / 1e9,
                    reads.count() / seconds,
                    writes.count() / seconds,
                    millis(reads, 0.99),
                    millis(writes, 0.5),
                    millis(writes, 0.99));
        }

        private static @Nullable Double millis(Durations durations, double share) {
            return durations.count() == 0 ? null : durations.quantile(share) / 1e6;
        }
    }

    private final Deque<Sample> samples = new ArrayDeque<>();
    private @Nullable Traffic last;
    private long lastNanos;

    /** Oldest first. */
    synchronized List<Point> add(Traffic traffic, long now) {
        long step = now - lastNanos;
        if (last == null || step >= MIN_STEP_NANOS) {
            if (last != null && step <= MAX_STEP_NANOS) {
                samples.add(new Sample(
                        now,
                        step,
                        traffic.reads().since(last.reads()),
                        traffic.writes().since(last.writes())));
            }
            last = traffic;
            lastNanos = now;
        }
        samples.removeIf(sample -> now - sample.nanos() > SPAN_NANOS);
        return samples.stream().map(sample -> sample.seenAt(now)).toList();
    }
}
