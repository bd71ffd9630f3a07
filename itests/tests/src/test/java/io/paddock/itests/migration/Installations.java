package io.paddock.itests.migration;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.itests.support.Launcher;
import io.paddock.itests.support.Programs;
import io.paddock.itests.support.Programs.Result;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What an operator does to one server's files. */
final class Installations {
    private Installations() {}

    /** Several of these run side by side on few cores. */
    static Cluster.Plan zooKeeper() {
        return Servers.plan(Product.ZOOKEEPER)
                .jvmFlags("-Xmx256m", "-XX:+UseSerialGC", "-Dzookeeper.extendedTypesEnabled=true");
    }

    /** Stops whatever runs, and starts {@code product} on the same settings. */
    static Server replace(Server server, Product product) {
        if (server.isAlive()) {
            server.terminate();
        }
        return server.runAs(product).start();
    }

    /** ZooKeeper must end because of the fence, and not for some other reason such as a port in use. */
    static void assertZooKeeperIsFencedOff(Server stopped, Path... jars) {
        int earlierOutput = stopped.log().length();
        stopped.runAs(Product.ZOOKEEPER, jars).start().awaitExit();
        assertThat(stopped.log().substring(earlierOutput)).containsPattern("Exception: .*version-2");
    }

    static Result paddock(String command, Server server) throws IOException {
        ProcessBuilder builder = Launcher.command(command, server.configFile().toString());
        builder.environment().put("JVMFLAGS", "-XX:TieredStopAtLevel=1");
        return Programs.run(builder);
    }

    /** The content of every file below {@code top}, by relative path. */
    static SortedMap<String, Integer> contents(Path top) throws IOException {
        SortedMap<String, Integer> hashes = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(top)) {
            for (Path path : paths.toList()) {
                hashes.put(
                        top.relativize(path).toString(),
                        Files.isDirectory(path) ? 0 : Arrays.hashCode(Files.readAllBytes(path)));
            }
        }
        return hashes;
    }

    static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                Files.copy(path, to.resolve(from.relativize(path)));
            }
        }
    }
}
