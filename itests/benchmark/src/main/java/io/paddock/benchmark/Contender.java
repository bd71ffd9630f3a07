package io.paddock.benchmark;

import io.paddock.harness.Cluster;
import io.paddock.harness.Product;

/** A server in one set-up. All of them fsync. */
enum Contender {
    PADDOCK("Paddock"),
    STOCK("ZooKeeper stock"),
    TUNED("ZooKeeper tuned"),
    NETTY("ZooKeeper tuned, Netty");

    final String title;

    Contender(String title) {
        this.title = title;
    }

    Cluster.Plan plan() {
        return switch (this) {
            case PADDOCK -> Cluster.of(Product.PADDOCK).jvmFlags(System.getenv().getOrDefault("JVMFLAGS", ""));
            case STOCK -> Cluster.of(Product.ZOOKEEPER);
            case TUNED -> tuned().jvmFlags("-Dzookeeper.nio.numWorkerThreads=0");
            case NETTY ->
                tuned().jvmFlags("-Dzookeeper.serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory");
        };
    }

    private static Cluster.Plan tuned() {
        return Cluster.of(Product.ZOOKEEPER)
                .jvmFlags(
                        "-Xms3g",
                        "-XX:+UseParallelGC",
                        "-Dzookeeper.digest.enabled=false",
                        "-Dzookeeper.snapCount=1000000",
                        "-Dzookeeper.commitProcessor.numWorkerThreads=0");
    }
}
