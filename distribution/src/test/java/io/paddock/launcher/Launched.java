package io.paddock.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** A process of {@code bin/paddock}, and what it has printed. */
final class Launched implements AutoCloseable {
    static final Path DISTRIBUTION = Path.of("target/paddock").toAbsolutePath();

    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Process process;
    private final List<String> lines = new ArrayList<>();
    private final Set<Integer> awaited = new HashSet<>();
    private boolean ended;

    Launched(ProcessBuilder command) throws IOException {
        process = command.redirectErrorStream(true).start();
        new Thread(this::read).start();
    }

    /** Runs on the JVM of the tests, which is started with less care for peak speed than a server's. */
    static ProcessBuilder command(Path script, String... arguments) {
        var command = new ProcessBuilder(Stream.concat(Stream.of(script.toString()), Stream.of(arguments))
                .toList());
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("JVMFLAGS", "-Xmx256m -XX:TieredStopAtLevel=1");
        return command;
    }

    static ProcessBuilder paddock(String... arguments) {
        return command(DISTRIBUTION.resolve("bin/paddock"), arguments);
    }

    private void read() {
        try {
            process.inputReader(UTF_8).lines().forEach(this::add);
        } finally {
            synchronized (this) {
                ended = true;
                notifyAll();
            }
        }
    }

    private synchronized void add(String line) {
        lines.add(line);
        notifyAll();
    }

    /** Waits for a line that holds all of {@code parts}, and that no earlier call has returned. */
    synchronized String await(String... parts) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (int next = 0; ; next++) {
            while (next == lines.size()) {
                assertThat(!ended && System.nanoTime() < deadline)
                        .as("a line with %s in:%n%s", List.of(parts), output())
                        .isTrue();
                wait(100);
            }
            String line = lines.get(next);
            if (Stream.of(parts).allMatch(line::contains) && awaited.add(next)) {
                return line;
            }
        }
    }

    Launched started() throws InterruptedException {
        await("has started");
        return this;
    }

    /** The answer of the probe bundle. */
    String ask(String command) throws IOException, InterruptedException {
        process.getOutputStream().write((command + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
        return await("probe> ").substring("probe> ".length());
    }

    synchronized String output() {
        return String.join("\n", lines);
    }

    synchronized List<String> lines(String part) {
        return lines.stream().filter(line -> line.contains(part)).toList();
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    int exitStatus() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), SECONDS))
                .as("ends; so far:%n%s", output())
                .isTrue();
        synchronized (this) {
            while (!ended) {
                wait();
            }
        }
        return process.exitValue();
    }

    @Override
    public void close() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }
}
