package io.paddock.benchmark;

import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import java.io.IOException;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import javax.net.ssl.SSLContext;

/** A kind of cluster. The loads of one set-up share its servers and their warm-up. */
enum SetUp {
    PLAIN(""),
    TLS("Mutual TLS"),
    LMDB("The lmdb store"),
    SLOW_DISK("2 ms fsync"),
    SLOW_LINKS("2 ms fsync, 1 ms links"),
    OBSERVERS("Through an observer"),
    FIVE("Five voters"),
    LARGE_HEAP("10 GB heap");

    private static final Duration LINK_DELAY = Duration.ofMillis(1);

    private final String title;

    SetUp(String title) {
        this.title = title;
    }

    /** The numbers of servers that it runs with, given those that were asked for. */
    List<Integer> sizes(List<Integer> asked) {
        return switch (this) {
            case SLOW_LINKS -> List.of(3);
            case OBSERVERS -> List.of(4);
            case FIVE -> List.of(5);
            default -> asked;
        };
    }

    /** The memory that a busy server comes to take. */
    long bytesPerServer() {
        return this == LARGE_HEAP ? 10_000_000_000L : 3_400_000_000L;
    }

    boolean admits(Contender contender) {
        return this != TLS || contender.speaksTls();
    }

    boolean hasSlowDisk() {
        return this == SLOW_DISK || this == SLOW_LINKS;
    }

    Row label(Row row) {
        return this == PLAIN ? row : row.with(title);
    }

    Cluster.Plan plan(Contender contender, int servers) {
        Cluster.Plan plan = contender.plan().voters(servers);
        return switch (this) {
            // A store works only at checkpoints, so they come as often as in stock ZooKeeper.
            case LMDB ->
                contender == Contender.PADDOCK
                        ? plan.set("snapshotStore", "lmdb").set("snapCount", "100000")
                        : plan;
            case SLOW_LINKS -> plan.partitionable();
            case OBSERVERS -> plan.voters(servers - 1).observers(1);
            // A heap that is touched as it grows would stall in the middle of a measurement.
            case LARGE_HEAP -> contender.isTuned() ? plan.jvmFlags("-Xms10g", "-Xmx10g") : plan.jvmFlags("-Xmx10g");
            default -> plan;
        };
    }

    /** Starts a cluster made from {@link #plan}. */
    Site start(Contender contender, Cluster cluster) throws IOException {
        if (hasSlowDisk()) {
            SlowDisk.install(cluster);
        }
        if (this == SLOW_LINKS) {
            cluster.network().delay(LINK_DELAY);
        }
        SSLContext keys = this == TLS ? contender.secure(cluster) : null;
        Server leader = cluster.startAll().leader();
        // The leader comes last, so that a lone client is on a follower, as most clients are.
        List<Server> entrances = cluster.servers().stream()
                .filter(server -> this != OBSERVERS || server.hasMode("observer"))
                .sorted(Comparator.comparing(leader::equals))
                .toList();
        return new Site(contender, entrances, keys);
    }
}
