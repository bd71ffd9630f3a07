package io.paddock.simulator.world;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The one clock and the one source of chance. Everything that happens is a task on its queue. Times are nanoseconds. */
public final class World {
    /** Far above any sound run, so that servers that talk in circles fail the run instead of hanging it. */
    private static final long MOST_EVENTS = 20_000_000;

    private record Event(long at, long order, Runnable task) implements Comparable<Event> {
        @Override
        public int compareTo(Event other) {
            return at == other.at ? Long.compare(order, other.order) : Long.compare(at, other.at);
        }
    }

    private final SplittableRandom random;
    private final @Nullable Consumer<String> trace;
    private final Coverage coverage = new Coverage();
    private final PriorityQueue<Event> events = new PriorityQueue<>();
    private long now;
    private long scheduled;

    /** {@code trace}, if there is one, gets a line for each thing that happens. It changes nothing in the run. */
    public World(long seed, @Nullable Consumer<String> trace) {
        this.random = new SplittableRandom(seed);
        this.trace = trace;
    }

    public static long millis(long count) {
        return MILLISECONDS.toNanos(count);
    }

    public long now() {
        return now;
    }

    public void after(long delay, Runnable task) {
        events.add(new Event(now + delay, scheduled++, task));
    }

    public void runFor(long duration) {
        runUntil(() -> false, duration);
    }

    /** Runs until {@code condition} holds, which it tests after every event, and returns whether that was in time. */
    public boolean runUntil(BooleanSupplier condition, long patience) {
        long end = now + patience;
        while (!condition.getAsBoolean()) {
            if (events.isEmpty() || events.element().at() > end) {
                now = end;
                return false;
            }
            if (scheduled > MOST_EVENTS) {
                throw Promise.RECOVERY.broken("the servers are busy without end");
            }
            Event next = events.remove();
            now = next.at();
            next.task().run();
        }
        return true;
    }

    public RandomGenerator random() {
        return random;
    }

    public boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A number whose every order of magnitude within the bounds is as likely as the others. */
    public long spread(long least, long most) {
        return (long) (least * StrictMath.pow((double) most / least, random.nextDouble()));
    }

    /** Mostly up to {@code typical}, and now and then up to twenty times that. */
    public long latency(long typical) {
        int luck = random.nextInt(100);
        return 1 + random.nextLong(typical * (luck == 0 ? 20 : luck < 10 ? 4 : 1));
    }

    public void trace(Supplier<String> line) {
        if (trace != null) {
            trace.accept(String.format(Locale.ROOT, "%10.3f %s", now / 1e6, line.get()));
        }
    }

    public void reached(Milestone milestone) {
        coverage.count(milestone);
    }

    public Coverage coverage() {
        return coverage;
    }
}
