package io.paddock.launcher.control;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.api.storage.DurableFiles;
import io.paddock.drill.Probe;
import io.paddock.launcher.command.Failure;
import io.paddock.launcher.command.Home;
import io.paddock.launcher.command.SettingsFile;
import io.paddock.launcher.server.ConsoleLogging;
import io.paddock.launcher.server.DirectoryLock;
import io.paddock.shell.link.Frame;
import io.paddock.shell.link.ShellSocket;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** The process, if there is one, that serves a settings file's data directory, however it was started. */
final class ServerProcess {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(60);
    private static final Duration SERVE_LIMIT = Duration.ofSeconds(10);
    private static final long POLL_MILLIS = 20;

    /** A session of its own keeps the terminal's signals from it. Neither program forks here, so the pid stays. */
    private static final String DETACH = "command -v setsid >/dev/null && exec setsid \"$@\"; exec nohup \"$@\"";

    private final SettingsFile settings;

    ServerProcess(SettingsFile settings) {
        this.settings = settings;
    }

    OptionalLong pid() throws IOException {
        return DirectoryLock.holder(settings.folder());
    }

    boolean hasStarted() throws IOException {
        return DirectoryLock.startedHolder(settings.folder()).isPresent();
    }

    Path console() {
        return settings.folder().path().resolve("console.log");
    }

    /**
     * Starts a server in the background, shows {@code output} what it prints until it is up, and returns its pid.
     *
     * @throws Failure with the server's own exit status, if it ends instead
     */
    long start(Home home, OutputStream output) throws IOException, InterruptedException {
        renewConsole();
        var command = new ProcessBuilder(
                        "sh",
                        "-c",
                        DETACH,
                        "sh",
                        home.script().toString(),
                        "run",
                        settings.path().toString())
                .redirectInput(Path.of("/dev/null").toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(console().toFile()));
        command.environment().put(ConsoleLogging.BACKGROUND, "true");
        try (InputStream printed = Files.newInputStream(console())) {
            Process server = command.start();
            while (server.isAlive()
                    && DirectoryLock.startedHolder(settings.folder()).orElse(0) != server.pid()) {
                printed.transferTo(output);
                server.waitFor(POLL_MILLIS, MILLISECONDS);
            }
            // A member of an ensemble cannot wait to serve: the others may be started only after it.
            long deadline = System.nanoTime() + SERVE_LIMIT.toNanos();
            while (settings.isStandalone()
                    && server.isAlive()
                    && mode().isEmpty()
                    && System.nanoTime() - deadline < 0) {
                server.waitFor(POLL_MILLIS, MILLISECONDS);
            }
            boolean ended = !server.isAlive();
            printed.transferTo(output);
            if (ended) {
                String hint = Files.size(console()) == 0 ? ", and could record no reason. Is the disk full?" : "";
                throw new Failure(Math.max(Halt.FAILED, server.exitValue()), "The server did not start" + hint);
            }
            return server.pid();
        }
    }

    /** Keeps the last one, which may say why the server ended. */
    private void renewConsole() {
        try {
            Files.createDirectories(settings.folder().path());
            if (Files.exists(console())) {
                Files.move(console(), Path.of(console() + ".1"), StandardCopyOption.REPLACE_EXISTING);
            }
            DurableFiles.openForWriting(console()).close();
        } catch (IOException e) {
            throw DirectoryLock.unwritable(settings.folder(), e);
        }
    }

    /** Stops the server in order, and returns the pid that it had; nothing, if none ran. */
    OptionalLong stop() throws IOException, InterruptedException {
        OptionalLong pid = pid();
        if (pid.isEmpty()) {
            return pid;
        }
        boolean signalled = holdsLock(pid.getAsLong())
                && ProcessHandle.of(pid.getAsLong()).map(ProcessHandle::destroy).orElse(false);
        if (!signalled && pid().equals(pid)) {
            throw new Failure(
                    Halt.FAILED,
                    "Cannot stop process " + pid.getAsLong()
                            + ": it is another user's, or runs in another container or on another machine");
        }
        long deadline = System.nanoTime() + STOP_LIMIT.toNanos();
        while (pid().equals(pid)) {
            if (System.nanoTime() - deadline > 0) {
                throw new Failure(
                        Halt.FAILED,
                        "Process " + pid.getAsLong() + " has not stopped within " + STOP_LIMIT.toSeconds()
                                + " s. kill -9 ends it, and loses no acknowledged write");
            }
            Thread.sleep(POLL_MILLIS);
        }
        return pid;
    }

    /** On a shared volume the number may be that of another process here. Only Linux can tell. */
    private boolean holdsLock(long pid) {
        if (!Files.isDirectory(Path.of("/proc/self/fd"))) {
            return true;
        }
        try (Stream<Path> open = Files.list(Path.of("/proc", Long.toString(pid), "fd"))) {
            return open.anyMatch(this::isLockFile);
        } catch (IOException | UncheckedIOException notOurs) {
            return false;
        }
    }

    private boolean isLockFile(Path descriptor) {
        try {
            return Files.isSameFile(descriptor, DirectoryLock.pidFile(settings.folder()));
        } catch (IOException closedMeanwhile) {
            return false;
        }
    }

    /** The mode that {@code srvr} gives; nothing while the server does not serve. */
    Optional<String> mode() throws IOException {
        // The shell's socket is certain to be this server's, and is there when the port has moved or takes only TLS.
        try (SocketChannel shell = ShellSocket.of(settings.folder()).connect()) {
            var unused = CompletableFuture.runAsync(
                    () -> hangUp(shell), CompletableFuture.delayedExecutor(SERVE_LIMIT.toSeconds(), SECONDS));
            new Frame(Frame.Kind.MODE, "").writeTo(shell);
            return Optional.of(Frame.readFrom(shell).text()).filter(mode -> !mode.isEmpty());
        } catch (IOException noShell) {
            return settings.clientAddress()
                    .map(address -> new InetSocketAddress(address.getHostString(), address.getPort()))
                    .map(address -> Probe.status(address).get("Mode"))
                    .map(Printable::of);
        }
    }

    /** A server that hangs still accepts the connection. */
    private static void hangUp(SocketChannel shell) {
        try {
            shell.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
