package io.paddock.itests.operations;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Repository;
import io.paddock.itests.support.Client;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A folder with one server's settings, and the commands that an operator runs there. */
final class Site {
    final Path folder;
    final int port;
    final Map<String, String> environment = new HashMap<>();

    record Result(int status, String out, String err) {
        String succeeded() {
            assertThat(status).as("the status after:%n%s%s", out, err).isZero();
            return out;
        }

        String failed(int expected) {
            assertThat(status).as("the status after:%n%s%s", out, err).isEqualTo(expected);
            return out + err;
        }
    }

    Site(Path folder, int port, String... settings) throws IOException {
        this.folder = Files.createDirectories(folder);
        this.port = port;
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("JVMFLAGS", "-Xmx256m -XX:TieredStopAtLevel=1");
        Files.writeString(
                folder.resolve("zoo.cfg"),
                "dataDir=data\ntickTime=30000\nadmin.enableServer=false\nclientPortAddress=127.0.0.1\nclientPort=%d\n%s\n"
                        .formatted(port, String.join("\n", settings)));
    }

    /** Runs {@code bin/paddock} on this site's settings. */
    Result paddock(String... arguments) {
        return run(
                script("paddock"),
                Stream.concat(Stream.of(arguments), Stream.of("zoo.cfg")).toArray(String[]::new));
    }

    static String script(String name) {
        return Repository.DISTRIBUTION.resolve("bin").resolve(name).toString();
    }

    Result run(String program, String... arguments) {
        try {
            Path out = Files.createTempFile("paddock-test-", ".out");
            Path err = Files.createTempFile("paddock-test-", ".err");
            var command = new ProcessBuilder(Stream.concat(Stream.of(program), Stream.of(arguments))
                            .toList())
                    .directory(folder.toFile())
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile());
            command.environment().putAll(environment);
            Process process = command.start();
            try {
                assertThat(process.waitFor(600, SECONDS))
                        .as("%s ends", command.command())
                        .isTrue();
                return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    Path pidFile() {
        return folder.resolve("data/paddock/runtime/pid");
    }

    long pid() throws IOException {
        return Long.parseLong(Files.readAllLines(pidFile()).get(0));
    }

    /** Sends the server SIGKILL, and waits until {@code paddock status} says that it is gone. */
    void kill() throws IOException {
        ProcessHandle.of(pid()).orElseThrow().destroyForcibly();
        Await.until("the server's end", () -> paddock("status").status() == 3);
    }

    String address() {
        return "127.0.0.1:" + port;
    }

    /** Its session lasts so long that the client does not give it up by itself during a test. */
    Client connect() {
        return Client.open(address(), Duration.ofMinutes(10), false).awaitConnected();
    }
}
