package io.paddock.harness;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A process that cannot outlive this JVM, even if the JVM is killed. */
final class Child {
    private final Process process;

    Child(ProcessBuilder command) throws IOException {
        process = command.start();
        // The read ends when this JVM's end of the pipe closes.
        Process watchdog =
                new ProcessBuilder("sh", "-c", "trap '' INT; read line; kill -KILL " + process.pid()).start();
        var unused = process.onExit().thenRun(watchdog.toHandle()::destroyForcibly);
    }

    long pid() {
        return process.pid();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    int terminate() {
        process.destroy();
        return awaitExit();
    }

    int awaitExit() {
        return process.onExit()
                .orTimeout(Await.PATIENCE.toSeconds(), SECONDS)
                .join()
                .exitValue();
    }

    void signal(String name) {
        try {
            Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
            if (!process.isAlive() || kill.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("Could not send SIG" + name + " to process " + process.pid());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
