package io.paddock.benchmark;

import static java.util.Objects.requireNonNull;

import io.paddock.harness.Cluster;
import io.paddock.itests.support.Programs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Makes every fsync of a cluster's servers take 2 ms. It needs Linux and a C compiler. */
final class SlowDisk {
    static final Duration SYNC = Duration.ofMillis(2);

    private SlowDisk() {}

    static void install(Cluster cluster) throws IOException {
        Path folder = Files.createDirectories(cluster.server(1).configFile().resolveSibling("slow-disk"));
        Path source = folder.resolve("slow-disk.c");
        String library = folder.resolve("slow-disk.so").toString();
        try (InputStream in = requireNonNull(SlowDisk.class.getResourceAsStream("slow-disk.c"))) {
            Files.copy(in, source);
        }
        Programs.Result compiled = Programs.run(new ProcessBuilder(
                "cc", "-shared", "-fPIC", "-DSYNC_NANOS=" + SYNC.toNanos(), "-o", library, source.toString()));
        if (compiled.status() != 0) {
            throw new IOException("cc failed:\n" + compiled.output());
        }
        cluster.servers().forEach(server -> server.runUnder(List.of("env", "LD_PRELOAD=" + library)));
    }
}
