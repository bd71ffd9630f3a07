package io.paddock.launcher.control;

import static java.util.Objects.requireNonNull;

import io.paddock.api.Printable;
import io.paddock.api.platform.Halt;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.launcher.command.Arguments;
import io.paddock.launcher.command.Command;
import io.paddock.launcher.command.Failure;
import io.paddock.launcher.command.Home;
import io.paddock.launcher.command.SettingsFile;
import io.paddock.launcher.command.ZooVariables;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** The part of {@code bin/zkServer.sh} that needs the settings. Scripts match its output, which is ZooKeeper's. */
public final class ZkServerCommand implements Command {
    @Override
    public String name() {
        return "zkServer";
    }

    @Override
    public String arguments() {
        return "start|stop|restart|status [CONFIG]";
    }

    @Override
    public String summary() {
        return "The same verbs with the output, pid file and exit codes of ZooKeeper's script, for bin/zkServer.sh.";
    }

    @Override
    public int run(Home home, List<String> words) throws IOException, InterruptedException {
        var arguments = Arguments.of(this, words, 2);
        String verb = arguments.operands().isEmpty() ? "" : arguments.operands().get(0);
        if (!Set.of("start", "stop", "restart", "status").contains(verb)) {
            throw misuse("Name one of the verbs");
        }
        try {
            var settings = SettingsFile.at(arguments.settings(home, 1));
            if (verb.equals("status")) {
                return status(settings);
            }
            if (!verb.equals("start")) {
                stop(settings);
            }
            return verb.equals("stop") ? 0 : start(home, settings);
        } catch (Failure | ChangeRefusedException e) {
            throw new Failure(Halt.FAILED, String.valueOf(e.getMessage()));
        }
    }

    private static int start(Home home, SettingsFile settings) throws IOException, InterruptedException {
        var server = new ServerProcess(settings);
        System.out.print("Starting zookeeper ... ");
        System.out.flush();
        OptionalLong running = server.pid();
        if (running.isPresent()) {
            System.out.println("already running as process " + running.getAsLong() + ".");
            return Halt.FAILED;
        }
        var output = new ByteArrayOutputStream();
        long pid;
        try {
            pid = server.start(home, output);
        } catch (Failure e) {
            System.out.println("FAILED TO START");
            output.writeTo(System.err);
            throw e;
        }
        Path pidFile = pidFile(settings);
        try {
            Files.createDirectories(requireNonNull(pidFile.getParent()));
            Files.writeString(pidFile, Long.toString(pid));
        } catch (IOException e) {
            System.out.println("FAILED TO WRITE PID");
            throw e;
        }
        System.out.println("STARTED");
        return 0;
    }

    private static void stop(SettingsFile settings) throws IOException, InterruptedException {
        System.out.print("Stopping zookeeper ... ");
        System.out.flush();
        Path pidFile = pidFile(settings);
        boolean stopped = new ServerProcess(settings).stop().isPresent();
        if (!stopped && Files.notExists(pidFile)) {
            System.out.println("no zookeeper to stop (could not find file " + pidFile + ")");
            return;
        }
        if (!stopped && namesZooKeeper(pidFile)) {
            System.out.println("FAILED TO STOP");
            throw new Failure(Halt.FAILED, pidFile + " names a running ZooKeeper. Stop it with its own zkServer.sh");
        }
        Files.deleteIfExists(pidFile);
        System.out.println("STOPPED");
    }

    /** Halfway through a takeover it can. Any other process that the file names has merely inherited the number. */
    private static boolean namesZooKeeper(Path pidFile) throws IOException {
        String pid = Files.readString(pidFile).strip();
        return pid.matches("\\d{1,9}")
                && ProcessHandle.of(Long.parseLong(pid))
                        .flatMap(process -> process.info().commandLine())
                        .filter(line -> line.contains("-Dzookeeper.log.dir=") || line.contains("org.apache.zookeeper."))
                        .isPresent();
    }

    private static int status(SettingsFile settings) throws IOException {
        settings.clientAddress()
                .ifPresent(address -> System.out.println("Client port found: " + address.getPort()
                        + ". Client address: " + Printable.of(address.getHostString()) + ". Client SSL: false."));
        Optional<String> mode = new ServerProcess(settings).mode();
        System.out.println(
                mode.map(found -> "Mode: " + found).orElse("Error contacting service. It is probably not running."));
        return mode.isPresent() ? 0 : Halt.FAILED;
    }

    private static Path pidFile(SettingsFile settings) {
        return new ZooVariables(System.getenv())
                .get("ZOOPIDFILE")
                .map(name -> Path.of(name).toAbsolutePath())
                .orElse(settings.dataDir().resolve("zookeeper_server.pid"));
    }
}
