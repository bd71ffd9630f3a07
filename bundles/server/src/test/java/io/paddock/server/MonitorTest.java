package io.paddock.server;

import static io.paddock.protocol.CreateMode.EPHEMERAL;
import static io.paddock.protocol.CreateMode.PERSISTENT;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.paddock.api.monitor.Metric;
import io.paddock.api.monitor.MetricSource;
import io.paddock.internal.monitor.Busiest;
import io.paddock.internal.monitor.Health;
import io.paddock.internal.monitor.Monitor;
import io.paddock.internal.monitor.Traffic;
import io.paddock.internal.monitor.ZooKeeperReports;
import io.paddock.internal.platform.Setting;
import io.paddock.internal.platform.Settings;
import io.paddock.internal.storage.StorageAdmin;
import io.paddock.server.monitor.Host;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MonitorTest {
    private final Rig rig = new Rig();
    private final Monitor monitor = rig.server.monitor();
    private final TestClient client = rig.connect();

    @Test
    void aRequestIsTimedFromItsArrivalToItsReply() {
        client.create("/a", PERSISTENT).get("/a", false);
        rig.runLane();
        rig.skip(30);
        client.set("/a", "later");
        rig.runLane();
        assertThat(ask(monitor::traffic).outstanding()).isEqualTo(3);
        rig.skip(10);
        rig.settle();
        client.get("/a", false).ping();
        rig.skip(2);
        rig.settle();

        Traffic traffic = ask(monitor::traffic);
        assertThat(traffic.writes().count()).isEqualTo(2);
        assertThat(traffic.writes().sum()).isEqualTo(MILLISECONDS.toNanos(40 + 10));
        assertThat(traffic.reads().count()).isEqualTo(2);
        assertThat(traffic.reads().sum()).isEqualTo(MILLISECONDS.toNanos(40 + 2));
        assertThat(traffic.received()).as("with the handshake and the ping").isEqualTo(6);
        assertThat(traffic.sent()).isEqualTo(6);
        assertThat(traffic.outstanding()).isZero();
        assertThat(ask(monitor::connections)).singleElement().satisfies(connection -> {
            assertThat(connection.last().operation()).isEqualTo("PING");
            assertThat(connection.last().zxid()).isEqualTo(monitor.status().zxid());
            assertThat(connection.latency().max()).isEqualTo(MILLISECONDS.toNanos(40));
        });
    }

    @Test
    void watchesAreCountedAsTheyComeFireAndGo() {
        client.create("/a", EPHEMERAL)
                .get("/a", true)
                .get("/a", true)
                .addWatch("/a", false)
                .addWatch("/", true);
        rig.settle();
        assertThat(keys()).containsEntry("watch_count", 3L).containsEntry("ephemerals_count", 1L);
        assertThat(ask(rig.server.reports()::watchSummary)).isEqualTo(new ZooKeeperReports.WatchSummary(1, 2, 2));
        client.set("/a", "x");
        rig.settle();
        assertThat(keys()).containsEntry("watch_count", 2L).containsEntry("node_changed_watch_count_sum", 1L);
        client.disconnect();
        rig.settle();
        assertThat(keys()).containsEntry("watch_count", 0L).containsEntry("num_alive_connections", 0L);
    }

    @Test
    void manyConnectionsAreListedInSlicesBetweenWhichTheLaneServes() {
        for (int i = 1; i < 2_500; i++) {
            rig.connect();
        }
        var listing = CompletableFuture.supplyAsync(monitor::connections);
        int tasks = 0;
        while (!listing.isDone()) {
            Runnable task = rig.loop.poll();
            if (task != null) {
                task.run();
                tasks++;
            }
        }
        assertThat(listing.join()).hasSize(2_500);
        assertThat(tasks).isGreaterThanOrEqualTo(3);
    }

    @Test
    void theBusiestPathsAreEstimatedFromFewSamplesAndThenForgotten() {
        for (int tick = 0; tick < 100; tick++) {
            for (int i = 0; i < 250; i++) {
                client.get("/hot", false).get("/warm", false).get("/hot", false).get("/cold-" + tick + "-" + i, false);
            }
            rig.pass(50);
            client.heard();
        }
        Busiest busiest = ask(() -> monitor.busiest(2, path -> true));
        assertThat(busiest.paths()).extracting(Busiest.Path::path).containsExactly("/hot", "/warm");
        assertThat(busiest.paths().get(0).readsPerSecond()).isCloseTo(5_000, within(500.0));
        assertThat(busiest.clients().get(0).readsPerSecond()).isCloseTo(10_000, within(500.0));
        assertThat(ask(() -> monitor.busiest(100_000, path -> true)).paths()).hasSizeLessThan(2_000);
        assertThat(ask(() -> monitor.busiest(1, path -> !path.equals("/hot")))
                        .paths()
                        .get(0)
                        .path())
                .isEqualTo("/warm");
        rig.pass(10_100);
        assertThat(ask(() -> monitor.busiest(2, path -> true)).paths()).isEmpty();
    }

    @Test
    void aSpellWithoutALeaderIsTimedAndMakesTheServerUnready() {
        rig.loseLeader();
        rig.skip(3_000);
        assertThat(monitor.ready()).isEqualTo(new Health(false, "This server has had no leader for 3 s"));
        assertThat(monitor.live().ok()).isTrue();
        rig.elect();
        assertThat(monitor.ready().ok()).isTrue();
        assertThat(keys()).containsEntry("looking_count", 1L).containsEntry("max_election_time", 3_000L);
    }

    @Test
    void aLaneWithNoPortDoesNotMakeTheServerReady() {
        rig.server.portClosed();
        assertThat(monitor.ready()).isEqualTo(new Health(false, "No transport is taking clients"));
        rig.server.portOpened();
        assertThat(monitor.ready().ok()).isTrue();
    }

    @Test
    void aStuckThreadFailsTheLivenessCheck() {
        rig.skip(60_000);
        assertThat(monitor.live().reason()).contains("replication thread has been stuck for 60 s");
        rig.tickReplica();
        assertThat(monitor.live().reason()).contains("serves clients has been stuck");
        rig.pass(100);
        assertThat(monitor.live().ok()).isTrue();
    }

    @Test
    void aSourceThatThrowsCostsOnlyItsOwnReadings() {
        MetricSource broken = () -> {
            throw new AssertionError("planted");
        };
        MetricSource sound = () -> List.of(new Metric.Gauge("free", "Free.", 0.5, Map.of("where", "/a b\n")));
        offer(broken, sound);
        assertThat(keys()).containsEntry("free__a_b_", 0.5);
        assertThat(rig.ask("srvr")).contains("too many words are waiting");
    }

    @Test
    void confReadsNumbersAsTheSettingsDo() {
        List<Setting> all = List.of(
                new Setting("maxClientCnxns", "0x40", "zoo.cfg", true, "", null),
                new Setting("tickTime", "0200", "zoo.cfg", true, "", null));
        var usage = new StorageAdmin.Usage("file", Path.of("data"), 0);
        offer(
                answering(Settings.class, all),
                answering(StorageAdmin.class, new StorageAdmin.Status(usage, usage, 0, List.of(), 0, List.of())));

        assertThat(rig.server.reports().configuration())
                .containsEntry("maxClientCnxns", 64L)
                .containsEntry("tickTime", 200L)
                .containsEntry("secureClientPort", -1L);
    }

    private static Object answering(Class<?> service, Object answer) {
        return Proxy.newProxyInstance(
                service.getClassLoader(), new Class<?>[] {service}, (self, method, arguments) -> answer);
    }

    /** Puts the server in a process that has these services, and no worker to spare. */
    private void offer(Object... services) {
        rig.server.monitor().attach(new Host() {
            @Override
            public <T> List<T> services(Class<T> type) {
                return Stream.of(services)
                        .filter(type::isInstance)
                        .map(type::cast)
                        .toList();
            }

            @Override
            public void run(boolean slow, Runnable work) {
                throw new RejectedExecutionException();
            }
        });
    }

    private Map<String, Object> keys() {
        return ask(rig.server.reports()::monitor);
    }

    /** Asks from another thread, while this one plays the event loop. */
    private <T> T ask(Supplier<T> question) {
        var answer = CompletableFuture.supplyAsync(question);
        while (!answer.isDone()) {
            rig.runLane();
            Thread.onSpinWait();
        }
        return answer.join();
    }
}
