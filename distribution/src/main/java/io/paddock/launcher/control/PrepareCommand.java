package io.paddock.launcher.control;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.client.Client;
import io.paddock.api.client.Operation;
import io.paddock.api.platform.Halt;
import io.paddock.client.remote.RemoteClients;
import io.paddock.client.remote.Transport;
import io.paddock.drill.Folders;
import io.paddock.drill.Ports;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Failure;
import io.paddock.launcher.command.Home;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Records the classes that a server loads in a class data archive, which {@code bin/paddock} gives to the same JVM. */
public final class PrepareCommand implements Command {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    @Override
    public String name() {
        return "prepare";
    }

    @Override
    public String arguments() {
        return "";
    }

    @Override
    public String summary() {
        return "Makes servers start sooner with this JVM. Optional, and the only command that writes to the installation.";
    }

    @Override
    public int run(Home home, List<String> arguments) throws IOException, InterruptedException {
        if (!arguments.isEmpty()) {
            throw misuse("It takes no arguments");
        }
        Path folder = home.path().resolve("lib/cds");
        Folders.delete(Files.createDirectories(folder));
        Path scratch = Files.createDirectories(folder.resolve("scratch"));
        try (var ports = new Ports()) {
            int port = ports.next();
            Files.write(
                    scratch.resolve("zoo.cfg"),
                    List.of(
                            "dataDir=data",
                            "snapCount=2",
                            "clientPortAddress=127.0.0.1",
                            "clientPort=" + port,
                            "admin.serverPort=" + ports.next()));
            // The first run leaves a snapshot and a log, so that the second loads what recovery needs.
            rehearse(home, scratch, port, "");
            String output = rehearse(home, scratch, port, "-XX:ArchiveClassesAtExit=classes.jsa");
            if (!Files.exists(scratch.resolve("classes.jsa"))) {
                throw failure(output);
            }
            Files.move(scratch.resolve("classes.jsa"), folder.resolve("classes.jsa"));
            Files.createSymbolicLink(folder.resolve("java"), Path.of(System.getProperty("java.home"), "bin", "java"));
        } finally {
            Folders.delete(scratch);
        }
        return 0;
    }

    /** Starts a server on loopback, uses it, stops it and returns what it printed. */
    private static String rehearse(Home home, Path scratch, int port, String flags)
            throws IOException, InterruptedException {
        var command = new ProcessBuilder(home.script().toString(), "run", "zoo.cfg")
                .directory(scratch.toFile())
                .redirectErrorStream(true);
        command.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("JVMFLAGS", flags);
        Process server = command.start();
        CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), SECONDS).execute(server::destroyForcibly);
        var output = new StringBuilder();
        server.inputReader(UTF_8).lines().forEach(line -> {
            output.append('\n').append(line);
            if (line.endsWith("has started")) {
                try {
                    use(port);
                } finally {
                    server.toHandle().destroy();
                }
            }
        });
        server.waitFor();
        if (output.indexOf("has started") < 0) {
            throw failure(output.toString());
        }
        return output.toString();
    }

    private static void use(int port) {
        var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), port);
        try (var clients = new RemoteClients(List.of(address), Transport.PLAIN);
                Client client = clients.open("prepare", PATIENCE)) {
            String path = client.create(Operation.create("/node", new byte[1]).sequential())
                    .join()
                    .path();
            client.get(path, event -> {}).join();
            client.set(path, new byte[1], Client.ANY_VERSION).join();
            client.children("/").join();
        } catch (CompletionException e) {
            throw failure(" " + e.getCause());
        }
    }

    private static Failure failure(String detail) {
        return new Failure(Halt.FAILED, "Cannot prepare, so servers start a little later:" + detail);
    }
}
