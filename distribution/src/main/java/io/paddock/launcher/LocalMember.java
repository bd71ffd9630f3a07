package io.paddock.launcher;

import io.paddock.api.platform.Halt;
import io.paddock.drill.Child;
import io.paddock.drill.Ports;
import io.paddock.drill.Probe;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One server of a {@link LocalEnsemble}. Its ports and files stay the same from one start to the next. */
final class LocalMember {
    static final String HOST = Ports.LOOPBACK.getHostAddress();

    final int id;
    final int clientPort;
    final int quorumPort;
    final int electionPort;
    private final Path folder;
    private final Path script;
    private @Nullable Child child;
    private boolean frozen;
    boolean isolated;

    LocalMember(int id, Path folder, Path script, Ports ports) {
        this.id = id;
        this.folder = folder;
        this.script = script;
        clientPort = ports.next();
        quorumPort = ports.next();
        electionPort = ports.next();
    }

    Path config() {
        return folder.resolve("zoo.cfg");
    }

    Path log() {
        return folder.resolve("server.log");
    }

    String address() {
        return HOST + ":" + clientPort;
    }

    void configure(List<String> settings) throws IOException {
        Path data = Files.createDirectories(folder.resolve("data"));
        Files.writeString(data.resolve("myid"), id + "\n");
        Files.write(
                config(),
                Stream.concat(Stream.of("dataDir=" + data), settings.stream()).toList());
    }

    /** Kills the process, if there is one, and starts another. */
    void restart() throws IOException {
        kill();
        child = new Child(new ProcessBuilder(script.toString(), "run", config().toString())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(log().toFile())));
    }

    void kill() {
        process().ifPresent(Child::kill);
        frozen = false;
    }

    void stop() {
        freeze(false);
        running().terminate();
    }

    void freeze(boolean freeze) {
        running().signal(freeze ? "STOP" : "CONT");
        frozen = freeze;
    }

    Optional<Child> process() {
        return Optional.ofNullable(child).filter(Child::isAlive);
    }

    boolean isAwake() {
        return process().isPresent() && !frozen;
    }

    /** The role that the server reports, or why it reports none. */
    String state() {
        if (!isAwake()) {
            return process().isPresent() ? "frozen" : "down";
        }
        return status().getOrDefault("Mode", "not serving");
    }

    Map<String, String> status() {
        return isAwake() ? Probe.status(new InetSocketAddress(Ports.LOOPBACK, clientPort)) : Map.of();
    }

    private Child running() {
        return process()
                .orElseThrow(() -> new Failure(Halt.FAILED, "Member " + id + " is down. To start it: restart " + id));
    }
}
