package io.paddock.itests.support;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Runs other programs to their end. */
public final class Programs {
    public static final Path JDK = Path.of(System.getProperty("java.home"));

    private Programs() {}

    /** Returns the output of a program that must succeed. */
    public static String run(Path directory, Map<String, String> environment, Object... command) throws Exception {
        Path output = Files.createTempFile(directory, "output", ".txt");
        var builder = new ProcessBuilder(
                        Stream.of(command).map(Object::toString).toList())
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().putAll(environment);
        Process process = builder.start();
        try {
            assertThat(process.waitFor(5, MINUTES)).as("%s ends", command[0]).isTrue();
            String text = Files.readString(output);
            assertThat(process.exitValue()).as(text).isZero();
            return text;
        } finally {
            process.destroyForcibly();
            Files.delete(output);
        }
    }

    /** What the server's JVM answers to these diagnostic commands. */
    public static String jcmd(Server server, String... commands) throws Exception {
        return run(
                server.directory(),
                Map.of(),
                JDK.resolve("bin/jcmd"),
                "-J-XX:TieredStopAtLevel=1",
                server.pid(),
                String.join("\n", commands));
    }
}
