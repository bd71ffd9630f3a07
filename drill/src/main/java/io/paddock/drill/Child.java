package io.paddock.drill;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.io.UncheckedIOException;

/** A process that cannot outlive this JVM, even if the JVM is killed. */
public final class Child {
    private static final int EXIT_LIMIT_SECONDS = 60;

    private final Process process;

    public Child(ProcessBuilder command) throws IOException {
        process = command.start();
        // The read ends when this JVM's end of the pipe closes.
        Process watchdog =
                new ProcessBuilder("sh", "-c", "trap '' INT HUP TERM; read line; kill -KILL " + process.pid()).start();
        var unused = process.onExit().thenRun(watchdog.toHandle()::destroyForcibly);
    }

    public long pid() {
        return process.pid();
    }

    public boolean isAlive() {
        return process.isAlive();
    }

    public void kill() {
        process.destroyForcibly();
        awaitExit();
    }

    public int terminate() {
        process.destroy();
        return awaitExit();
    }

    public int awaitExit() {
        return process.onExit().orTimeout(EXIT_LIMIT_SECONDS, SECONDS).join().exitValue();
    }

    public void signal(String name) {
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
