package io.paddock.itests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.itests.support.Servers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What a lone server and each of three members cost while their sessions only ping. See docs/testing.md. */
class Idle {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    /** The length of the measurement, and of the wait before it, in which the compiler finishes with start-up. */
    private static final Duration SPELL = Duration.ofSeconds(Long.getLong("seconds", 60));

    private static final int SESSIONS_EACH = 3;

    @Test
    void anIdleServerUsesUnderAHundredthOfACore() {
        var servers = new ArrayList<Server>();
        servers.addAll(SERVERS.start(Cluster.of(Product.PADDOCK)).servers());
        servers.addAll(SERVERS.start(Cluster.of(Product.PADDOCK).voters(3)).servers());
        for (Server server : servers) {
            IntStream.range(0, SESSIONS_EACH).forEach(session -> SERVERS.connect(server));
        }
        Await.pause(SPELL);

        Map<Server, Duration> before = servers.stream().collect(Collectors.toMap(server -> server, Idle::cpuTime));
        Await.pause(SPELL);
        var percentages = new ArrayList<Double>();
        for (Server server : servers) {
            double percent = 100.0 * cpuTime(server).minus(before.get(server)).toNanos() / SPELL.toNanos();
            System.out.printf("%-10s %.2f%% of a core%n", server.mode().orElseThrow(), percent);
            percentages.add(percent);
        }
        assertThat(percentages).allMatch(percent -> percent < 1, "under 1%");
    }

    private static Duration cpuTime(Server server) {
        return ProcessHandle.of(server.pid())
                .flatMap(process -> process.info().totalCpuDuration())
                .orElseThrow();
    }
}
