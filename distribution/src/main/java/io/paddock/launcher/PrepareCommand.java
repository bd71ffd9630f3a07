package io.paddock.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.platform.Halt;
import io.paddock.drill.Folders;
import io.paddock.drill.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** Records the classes that a server loads in a class data archive, which {@code bin/paddock} gives to the same JVM. */
final class PrepareCommand implements Command {
    private static final long PATIENCE_SECONDS = 60;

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
            rehearse(home, scratch, ports.next());
            Files.move(scratch.resolve("classes.jsa"), folder.resolve("classes.jsa"));
            Files.createSymbolicLink(folder.resolve("java"), Path.of(System.getProperty("java.home"), "bin", "java"));
        } finally {
            Folders.delete(scratch);
        }
        return 0;
    }

    /** Starts and stops a server on loopback. */
    private static void rehearse(Home home, Path scratch, int port) throws IOException, InterruptedException {
        Files.writeString(scratch.resolve("zoo.cfg"), "dataDir=data\nclientPortAddress=127.0.0.1\nclientPort=" + port);
        var command = new ProcessBuilder(home.script().toString(), "run", "zoo.cfg")
                .directory(scratch.toFile())
                .redirectErrorStream(true);
        command.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().put("JVMFLAGS", "-XX:ArchiveClassesAtExit=classes.jsa");
        Process server = command.start();
        CompletableFuture.delayedExecutor(PATIENCE_SECONDS, SECONDS).execute(server::destroyForcibly);
        var output = new StringBuilder();
        server.inputReader(UTF_8).lines().forEach(line -> {
            output.append('\n').append(line);
            if (line.endsWith("has started")) {
                server.toHandle().destroy();
            }
        });
        server.waitFor();
        if (output.indexOf("has started") < 0 || !Files.exists(scratch.resolve("classes.jsa"))) {
            throw new Failure(Halt.FAILED, "Cannot prepare, so servers start a little later:" + output);
        }
    }
}
