package io.paddock.itests.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/** Runs other programs to their end. */
public final class Programs {
    public static final Path JDK = Path.of(System.getProperty("java.home"));

    /** What a program printed, on both streams, and its exit status. */
    public record Result(int status, String output) {}

    private Programs() {}

    public static Result run(ProcessBuilder command) throws IOException {
        Path output = Files.createTempFile("paddock-test-", ".out");
        Process process = command.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            int status = process.onExit().orTimeout(5, MINUTES).join().exitValue();
            return new Result(status, new String(Files.readAllBytes(output), UTF_8));
        } finally {
            process.destroyForcibly();
            Files.delete(output);
        }
    }

    /** Returns the output of a program that must succeed. */
    public static String run(Path directory, Map<String, String> environment, Object... command) throws IOException {
        var builder =
                new ProcessBuilder(Stream.of(command).map(Object::toString).toList()).directory(directory.toFile());
        builder.environment().putAll(environment);
        Result result = run(builder);
        assertThat(result.status()).as("%s", result.output()).isZero();
        return result.output();
    }

    /** What the server's JVM answers to these diagnostic commands. */
    public static String jcmd(Server server, String... commands) throws IOException {
        return run(
                server.directory(),
                Map.of(),
                JDK.resolve("bin/jcmd"),
                "-J-XX:TieredStopAtLevel=1",
                server.pid(),
                String.join("\n", commands));
    }
}
