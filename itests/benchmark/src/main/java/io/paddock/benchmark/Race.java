package io.paddock.benchmark;

import com.sun.management.OperatingSystemMXBean;
import io.paddock.harness.Await;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One run. A machine's speed drifts, so the contenders' clusters stand side by side and take turns at each load. Its
 * methods say whether all went well.
 */
final class Race {
    private static final Duration GLANCE = Duration.ofMillis(100);
    private static final Duration IDLE_WORK = Duration.ofMillis(20);
    private static final int MOST_GLANCES = 50;

    private final List<Contender> contenders;
    private final Scoreboard scoreboard;
    private final int run;

    Race(List<Contender> contenders, Scoreboard scoreboard, int run) {
        // Where memory does not hold them all, stock ZooKeeper, which is seldom the best, is the one to wait.
        this.contenders = contenders.stream()
                .distinct()
                .sorted(Comparator.comparing(Contender.STOCK::equals))
                .toList();
        this.scoreboard = scoreboard;
        this.run = run;
    }

    boolean runLoads(List<Workload> chosen, List<Integer> sizes, Duration warmUpPerServer, Duration duration) {
        boolean passed = true;
        for (SetUp setUp : SetUp.values()) {
            List<Workload> loads = chosen.stream()
                    .filter(workload -> workload.setUp == setUp && workload.kind != Workload.Kind.DRILL)
                    .toList();
            for (int servers : loads.isEmpty() ? List.<Integer>of() : setUp.sizes(sizes)) {
                for (List<Contender> group : groups(setUp, servers)) {
                    passed &= runLoads(group, setUp, servers, loads, warmUpPerServer.multipliedBy(servers), duration);
                }
            }
        }
        return passed;
    }

    boolean runDrills(List<Workload> chosen, List<Integer> sizes, int trials) {
        boolean passed = true;
        for (int servers : sizes) {
            for (Workload drill : chosen) {
                for (Contender contender : contenders) {
                    passed &= !drill.isDrillFor(contender, servers)
                            || Drills.run(drill, contender, servers, trials, figures(contender, servers));
                }
            }
        }
        return passed;
    }

    /** As many contenders at a time as memory holds. */
    private List<List<Contender>> groups(SetUp setUp, int servers) {
        long memory =
                ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
        int atOnce = (int) Math.max(1, memory / setUp.bytesPerServer() / servers);
        List<Contender> all = contenders.stream().filter(setUp::admits).toList();
        return IntStream.iterate(0, from -> from < all.size(), from -> from + atOnce)
                .mapToObj(from -> all.subList(from, Math.min(all.size(), from + atOnce)))
                .toList();
    }

    private boolean runLoads(
            List<Contender> group, SetUp setUp, int servers, List<Workload> loads, Duration warmUp, Duration duration) {
        var heats = new ArrayList<Heat>();
        try {
            boolean passed = true;
            for (Contender contender : group) {
                var heat = new Heat(contender, setUp, servers, figures(contender, servers));
                heats.add(heat);
                passed &= heat.start(loads, warmUp);
                awaitQuiet(heats);
            }
            for (Workload load : loads) {
                for (Heat heat : heats) {
                    passed &= heat.measure(load, duration);
                    awaitQuiet(heats);
                }
            }
            return passed;
        } finally {
            heats.forEach(Heat::close);
        }
    }

    /** What one contender goes on doing after its turn, such as compiling or a snapshot, must not slow the next. */
    private static void awaitQuiet(List<Heat> heats) {
        for (int glance = 0; glance < MOST_GLANCES; glance++) {
            Duration before = work(heats);
            Await.pause(GLANCE);
            if (work(heats).minus(before).compareTo(IDLE_WORK) <= 0) {
                return;
            }
        }
    }

    private static Duration work(List<Heat> heats) {
        return heats.stream().map(Heat::work).reduce(Duration.ZERO, Duration::plus);
    }

    private Figures figures(Contender contender, int servers) {
        return (row, value) -> {
            scoreboard.add(run, servers, contender, row, value);
            System.err.printf(
                    "%s x%d: %s: %s%n",
                    contender.title, servers, row.title(), row.unit().format(value));
        };
    }
}
