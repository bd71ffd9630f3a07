package io.paddock.benchmark;

import io.paddock.harness.Cluster;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.ExitCode;

/** What the commands' output has in common. Tables go to standard output, progress to standard error. */
final class Report {
    private Report() {}

    static String machine() {
        return "%d cores, %s %s, Java %s."
                .formatted(
                        Runtime.getRuntime().availableProcessors(),
                        System.getProperty("os.name"),
                        System.getProperty("os.arch"),
                        System.getProperty("java.version"));
    }

    /** Says whether {@code measurement} went well. If not, it says why, and keeps the servers' files. */
    static boolean attempt(String who, Cluster cluster, Stopwatch.Action measurement) {
        try {
            measurement.run();
            return true;
        } catch (IOException | RuntimeException | AssertionError e) {
            System.err.println(who + ": FAILED. " + cluster.keepForDiagnosis());
            e.printStackTrace(System.err);
            return false;
        }
    }

    static int exitCode(boolean passed) {
        if (!passed) {
            System.out.println("\nSome measurements failed and are missing. Standard error says why.");
        }
        return passed ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    /** The start of a Markdown table. */
    static String header(List<String> cells) {
        return "\n" + line(cells) + "|---" + "|--:".repeat(cells.size() - 1) + "|\n";
    }

    static String line(List<String> cells) {
        return "| " + String.join(" | ", cells) + " |\n";
    }

    static String ratio(double value) {
        return String.format(Locale.ROOT, "%.2fx", value);
    }

    static String servers(int count) {
        return count == 1 ? "1 server" : count + " servers";
    }
}
