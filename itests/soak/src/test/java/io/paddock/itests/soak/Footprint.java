package io.paddock.itests.soak;

import io.paddock.harness.Server;
import io.paddock.itests.support.Programs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads each {@link Measure} of a running server, on Linux. */
final class Footprint {
    static final String JVM_FLAG = "-XX:NativeMemoryTracking=summary";

    private Footprint() {}

    static Map<Measure, Long> of(Server server) throws Exception {
        String process = Files.readString(Path.of("/proc/" + server.pid() + "/status"));
        long descriptors = server.descriptors();
        // The histogram follows a full collection. The JVM files direct buffers and Unsafe's allocations under "Other".
        String jvm = Programs.jcmd(server, "GC.class_histogram", "VM.native_memory summary scale=b");
        return Map.of(
                Measure.HEAP, number(jvm, "^Total\\s+\\d+\\s+(\\d+)"),
                Measure.OFF_HEAP, number(jvm, "Other \\(reserved=\\d+, committed=(\\d+)"),
                Measure.RESIDENT, number(process, "^VmRSS:\\s+(\\d+) kB") << 10,
                Measure.THREADS, number(process, "^Threads:\\s+(\\d+)"),
                Measure.DESCRIPTORS, descriptors,
                Measure.DISK, bytes(server.dataDir().toFile()));
    }

    private static long number(String report, String pattern) {
        Matcher match = Pattern.compile(pattern, Pattern.MULTILINE).matcher(report);
        if (!match.find()) {
            throw new IllegalStateException("No " + pattern + " in\n" + report);
        }
        return Long.parseLong(match.group(1));
    }

    /** Unlike {@code Files.walk}, this takes a file that is purged meanwhile for empty. */
    private static long bytes(File file) {
        File[] children = file.listFiles();
        return children == null
                ? file.length()
                : Stream.of(children).mapToLong(Footprint::bytes).sum();
    }
}
