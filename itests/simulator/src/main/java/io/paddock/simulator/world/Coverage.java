package io.paddock.simulator.world;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How often each milestone was reached, and in how many runs. */
public final class Coverage {
    private final long[] times = new long[Milestone.values().length];
    private final long[] runs = new long[Milestone.values().length];

    @SuppressWarnings("EnumOrdinal")
    private static int slot(Milestone milestone) {
        return milestone.ordinal();
    }

    void count(Milestone milestone) {
        times[slot(milestone)]++;
        runs[slot(milestone)] = 1;
    }

    public long times(Milestone milestone) {
        return times[slot(milestone)];
    }

    public long runs(Milestone milestone) {
        return runs[slot(milestone)];
    }

    public void add(Coverage other) {
        Arrays.setAll(times, slot -> times[slot] + other.times[slot]);
        Arrays.setAll(runs, slot -> runs[slot] + other.runs[slot]);
    }

    @Override
    public String toString() {
        return Stream.of(Milestone.values())
                .map(each -> String.format(Locale.ROOT, "%-28s %10d times in %7d runs", each, times(each), runs(each)))
                .collect(Collectors.joining("\n"));
    }
}
