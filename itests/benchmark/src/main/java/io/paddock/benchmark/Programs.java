package io.paddock.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Runs other programs. */
final class Programs {
    private Programs() {}

    /** Returns all that {@code command} printed. It must succeed. */
    static String run(List<String> command, String input) throws IOException {
        Path script = Files.writeString(Files.createTempFile("paddock-benchmark", ".in"), input);
        try {
            var builder =
                    new ProcessBuilder(command).redirectInput(script.toFile()).redirectErrorStream(true);
            builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
            builder.environment().remove("JVMFLAGS");
            Process process = builder.start();
            var output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IOException(command + " failed:\n" + output);
            }
            return output;
        } finally {
            Files.delete(script);
        }
    }
}
