package io.paddock.itests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.itests.support.Servers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Three servers under a steady load and recurring faults, for {@code -Dminutes}. See docs/testing.md. */
class Soak {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static final Duration LENGTH =
            Duration.ofSeconds(Math.round(60 * Double.parseDouble(System.getProperty("minutes", "30"))));
    private static final Duration BETWEEN_FAULTS = Duration.ofSeconds(Long.getLong("secondsBetweenFaults", 15));
    private static final int SAMPLES = 60;

    private final long began = System.nanoTime();
    private final Chart chart = new Chart();

    @Test
    void nothingIsLostAndNothingGrows() throws Exception {
        Cluster cluster = SERVERS.start(
                Cluster.of(Product.PADDOCK).voters(3).partitionable().jvmFlags(Footprint.JVM_FLAG));
        var trouble = new Trouble(cluster);
        SteadyLoad load = SERVERS.own(new SteadyLoad(cluster));
        Map<Server, Long> pids = cluster.servers().stream()
                .filter(trouble::livesThroughout)
                .collect(Collectors.toMap(server -> server, Server::pid));
        System.out.println(Chart.heading(cluster));

        Duration nextSample = Duration.ZERO;
        while (elapsed().compareTo(LENGTH) < 0) {
            Duration nextFault = elapsed().plus(BETWEEN_FAULTS);
            trouble.strike();
            load.awaitProgress();
            Await.pause(nextFault.minus(elapsed()));
            if (elapsed().compareTo(nextSample) >= 0) {
                nextSample = nextSample.plus(LENGTH.dividedBy(SAMPLES));
                System.out.println(chart.sample(cluster, elapsed()));
            }
        }

        // Repairing a fault restarts whatever is down.
        pids.forEach((server, pid) ->
                assertThat(server.pid()).as("the process of %s", server).isEqualTo(pid));
        System.out.println("Faults: " + trouble.tally());
        System.out.println(load.stopAndVerify());
        for (Server server : cluster.servers()) {
            assertThat(server.log().lines()).as("the log of %s", server).noneMatch(line -> line.contains("ERROR"));
        }
        List<Trend> trends = chart.trends(trouble::livesThroughout);
        trends.forEach(System.out::println);
        assertThat(trends).allMatch(Trend::isFlat, "flat");
    }

    private Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - began);
    }
}
