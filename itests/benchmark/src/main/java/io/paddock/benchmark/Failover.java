package io.paddock.benchmark;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** Fails the leader of an ensemble while clients of the other members write. */
final class Failover {
    private static final int WRITERS_PER_SURVIVOR = 2;
    private static final Duration BEFORE_FAULT = Duration.ofSeconds(1);

    /** A signal takes a moment to act, and a write in that moment says nothing of recovery. */
    private static final Duration AFTER_FAULT = Duration.ofMillis(200);

    private final Cluster cluster;
    private int nodes;

    Failover(Cluster cluster) {
        this.cluster = cluster;
    }

    void run(Consumer<Server> fault, int trials, Row gapRow, Row dropsRow, Figures figures) {
        for (int trial = 0; trial < trials; trial++) {
            Server leader = cluster.startAll().leader();
            List<SteadyWriter.Outcome> outcomes = writeThrough(fault, leader);
            leader.kill();
            figures.add(
                    gapRow,
                    outcomes.stream()
                            .mapToDouble(SteadyWriter.Outcome::longestGapMillis)
                            .max()
                            .orElseThrow());
            long dropped =
                    outcomes.stream().filter(SteadyWriter.Outcome::dropped).count();
            figures.add(dropsRow, 100.0 * dropped / outcomes.size());
        }
    }

    private List<SteadyWriter.Outcome> writeThrough(Consumer<Server> fault, Server leader) {
        List<SteadyWriter> writers = cluster.servers().stream()
                .filter(server -> !server.equals(leader))
                .flatMap(survivor -> Collections.nCopies(WRITERS_PER_SURVIVOR, survivor.address()).stream())
                .map(address -> new SteadyWriter(address, "/writer-" + nodes++))
                .toList();
        writers.forEach(SteadyWriter::start);
        Await.pause(BEFORE_FAULT);
        writers.forEach(SteadyWriter::startMeasuring);
        fault.accept(leader);
        Await.pause(AFTER_FAULT);
        return writers.stream().map(SteadyWriter::finish).toList();
    }
}
