package io.paddock.benchmark;

import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Server;

/** The workloads that start and stop servers of their own. */
final class Drills {
    private Drills() {}

    /** Says whether all went well. */
    static boolean run(Workload drill, Contender contender, int servers, int trials, Figures figures) {
        Cluster.Plan plan = switch (drill) {
            case MILLION -> contender.plan().jvmFlags(LiveMemory.JVM_FLAG);
            case TAKEOVER, TAKEOVER_MILLION -> Contender.STOCK.plan();
            default -> contender.plan();
        };
        Product successor = contender == Contender.PADDOCK ? Product.PADDOCK : Product.ZOOKEEPER;
        try (Cluster cluster = plan.voters(servers).create()) {
            return Report.attempt(contender.title + ", " + drill, cluster, () -> {
                switch (drill) {
                    case START -> ColdStarts.empty(cluster.server(1), trials, figures);
                    case MILLION -> ColdStarts.million(cluster.server(1), trials, figures);
                    case KILL -> new Failover(cluster).run(Server::kill, trials, Row.KILL_GAP, Row.KILL_DROPS, figures);
                    case HANG ->
                        new Failover(cluster).run(Server::freeze, trials, Row.HANG_GAP, Row.HANG_DROPS, figures);
                    case TAKEOVER -> figures.add(Row.TAKEOVER_GAP, Takeover.gapMillis(cluster, successor, 100_000));
                    case TAKEOVER_MILLION ->
                        figures.add(Row.TAKEOVER_MILLION_GAP, Takeover.gapMillis(cluster, successor, 1_000_000));
                    default -> throw new IllegalArgumentException(drill + " is a load");
                }
            });
        }
    }
}
