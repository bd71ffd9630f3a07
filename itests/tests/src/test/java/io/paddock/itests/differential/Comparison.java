package io.paddock.itests.differential;

import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Plays a script to ZooKeeper and to each Paddock, and compares all replies and events but for the {@link Differences}. */
record Comparison(List<Server> zooKeeper, Map<String, List<Server>> paddocks) {
    /** {@code -Dseeds=N} and {@code -DfirstSeed=N} choose the scripts. */
    static LongStream seeds() {
        long first = Long.getLong("firstSeed", 1);
        return LongStream.range(first, first + Integer.getInteger("seeds", 12));
    }

    static Cluster.Plan alike(Cluster.Plan plan) {
        return plan.set("extendedTypesEnabled", "true")
                .set("minSessionTimeout", "100000")
                .set("maxSessionTimeout", "600000")
                .set(
                        "DigestAuthenticationProvider.superDigest",
                        RandomRequests.digest(RandomRequests.SUPER_CREDENTIALS))
                // When a reaper strikes is a matter of timing, so none may.
                .jvmFlags("-Dznode.container.checkIntervalMs=" + Integer.MAX_VALUE);
    }

    void check(String name, List<Step> script) throws IOException {
        List<List<String>> expected = play(script, zooKeeper);
        // All play before any is judged, so that a difference leaves them alike for the next script.
        var actual = new TreeMap<String, List<List<String>>>();
        for (var paddock : paddocks.entrySet()) {
            actual.put(paddock.getKey(), play(script, paddock.getValue()));
        }
        actual.forEach((setUp, transcript) -> compare(name + " " + setUp, script, expected, transcript));
    }

    private static List<List<String>> play(List<Step> script, List<Server> servers) throws IOException {
        var transcript = new Transcript(script);
        List<Player> players = IntStream.range(0, Scripts.CLIENTS)
                .mapToObj(number -> new Player(number, servers, transcript))
                .toList();
        for (Step step : script) {
            transcript.beginStep();
            players.get(step.client()).play(step);
            for (Player player : players) {
                player.settle();
            }
        }
        List<List<String>> lines = transcript.render();
        for (Player player : players) {
            player.leave();
        }
        return lines;
    }

    private static void compare(String run, List<Step> script, List<List<String>> expected, List<List<String>> actual) {
        for (int step = 0; step < script.size(); step++) {
            List<String> zooKeepers = expected.get(step);
            List<String> paddocks = actual.get(step);
            if (!zooKeepers.equals(paddocks)) {
                int line = Arrays.mismatch(zooKeepers.toArray(), paddocks.toArray());
                throw new AssertionError("%s, step %d, line %d%n  ZooKeeper: %s%n  Paddock:   %s%n  in %s"
                        .formatted(
                                run,
                                step,
                                line,
                                from(line, zooKeepers),
                                from(line, paddocks),
                                describe(script.get(step))));
            }
        }
    }

    private static List<String> from(int line, List<String> lines) {
        return lines.stream().skip(line).limit(2).toList();
    }

    private static String describe(Step step) {
        if (step instanceof Step.Send send) {
            return IntStream.range(0, send.requests().size())
                    .mapToObj(i -> "\n    #" + i + " " + send.requests().get(i))
                    .collect(Collectors.joining("", "the requests of client " + send.client(), ""));
        }
        return step.toString();
    }
}
