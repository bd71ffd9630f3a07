package io.paddock.benchmark;

import io.paddock.harness.Authority;
import io.paddock.harness.Cluster;
import io.paddock.harness.Credential;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.harness.StoreFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import javax.net.ssl.SSLContext;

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

    boolean isTuned() {
        return this == TUNED || this == NETTY;
    }

    /** ZooKeeper has TLS only with Netty, which leaves nothing to tell its two tuned set-ups apart. */
    boolean speaksTls() {
        return this != TUNED;
    }

    /** Has servers that are yet to start use mutual TLS with clients and each other, and returns a client's keys. */
    SSLContext secure(Cluster cluster) throws IOException {
        var authority = new Authority(
                Files.createDirectories(cluster.server(1).configFile().resolveSibling("keys")));
        for (Server server : cluster.servers()) {
            Credential own = authority.forLoopback();
            own.serverSettings().forEach(server::set);
            own.settings("ssl.quorum.", StoreFormat.JKS).forEach(server::set);
            server.set("sslQuorum", "true");
            if (this == NETTY) {
                server.set("ssl.sslProvider", "OPENSSL");
            }
        }
        try {
            return authority.issue("CN=benchmark").context();
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }

    private static Cluster.Plan tuned() {
        return Cluster.of(Product.ZOOKEEPER)
                .jvmFlags(
                        "-Xms3g",
                        "-XX:+UseParallelGC",
                        // In a virtual machine, a heap's first use can cost more than the requests that use it.
                        "-XX:+AlwaysPreTouch",
                        "-XX:+UseTransparentHugePages",
                        "-Dzookeeper.digest.enabled=false",
                        "-Dzookeeper.snapCount=1000000",
                        "-Dzookeeper.commitProcessor.numWorkerThreads=0");
    }
}
