package io.paddock.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.paddock.drill.Child;
import io.paddock.drill.Folders;
import io.paddock.drill.Ports;
import io.paddock.drill.Probe;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One server of a {@link Cluster}. Its ports and files stay the same from one start to the next. */
public final class Server {
    final int quorumPort;
    final int electionPort;

    private final int id;
    private final int clientPort;
    private final int adminPort;
    private final Path directory;
    private final List<String> jvmFlags;
    private final Map<String, String> settings = new LinkedHashMap<>();
    private volatile Product product;
    private volatile List<Path> jarsInFront = List.of();
    private List<String> wrapper = List.of();
    private volatile @Nullable Child child;
    private volatile boolean frozen;

    Server(Product product, int id, Path directory, Ports ports, List<String> jvmFlags) {
        this.product = product;
        this.id = id;
        this.directory = directory;
        this.jvmFlags = jvmFlags;
        clientPort = ports.next();
        quorumPort = ports.next();
        electionPort = ports.next();
        adminPort = ports.next();
        set("dataDir", dataDir().toString());
        set("admin.serverAddress", Ports.LOOPBACK.getHostAddress());
        set("admin.serverPort", Integer.toString(adminPort));
    }

    public int id() {
        return id;
    }

    public InetSocketAddress address() {
        return new InetSocketAddress(Ports.LOOPBACK, clientPort);
    }

    /** The client address as {@code host:port}. */
    public String connectString() {
        return Ports.LOOPBACK.getHostAddress() + ":" + clientPort;
    }

    /** The address of {@code path} on this server's admin port. Of Paddock, it waits until that port has been opened. */
    public URI adminUrl(String path) {
        String site = "http://" + Ports.LOOPBACK.getHostAddress() + ":" + adminPort;
        if (product == Product.PADDOCK) {
            awaitLog("The admin port is " + site);
        }
        return URI.create(site + path);
    }

    /** This server as {@code reconfig} takes it: {@code server.N=host:port:port:participant;host:port}. */
    public String memberLine() {
        return "server." + id + "=" + memberAddress(quorumPort, electionPort, false);
    }

    String memberAddress(int quorum, int election, boolean observer) {
        return "%s:%d:%d:%s;%s"
                .formatted(
                        Ports.LOOPBACK.getHostAddress(),
                        quorum,
                        election,
                        observer ? "observer" : "participant",
                        connectString());
    }

    /** Holds its settings, data and output. */
    public Path directory() {
        return directory;
    }

    public Path dataDir() {
        return directory.resolve("data");
    }

    public Path configFile() {
        return directory.resolve("zoo.cfg");
    }

    /** Sets a {@code zoo.cfg} key from the next start on. */
    public Server set(String key, String value) {
        settings.put(key, value);
        return this;
    }

    /** Sets keys in the file of a running server, and for its later starts. */
    public void edit(Map<String, String> changes) throws IOException {
        settings.putAll(changes);
        Files.write(configFile(), lines(changes), StandardOpenOption.APPEND);
    }

    private static List<String> lines(Map<String, String> settings) {
        return settings.entrySet().stream()
                .map(e -> e.getKey() + "=" + e.getValue())
                .toList();
    }

    /**
     * Runs another product on the same files from the next start on.
     *
     * @param jars for ZooKeeper, those of another release
     */
    public Server runAs(Product next, Path... jars) {
        product = next;
        jarsInFront = List.of(jars);
        return this;
    }

    /** From the next start on, puts {@code command} before the server's. It must exec that, as {@code nsenter} does. */
    public Server runUnder(List<String> command) {
        wrapper = List.copyOf(command);
        return this;
    }

    /** Starts the process and returns at once. */
    public Server start() {
        if (isAlive()) {
            throw new IllegalStateException(this + " is already running");
        }
        try {
            Files.createDirectories(dataDir());
            Files.writeString(dataDir().resolve("myid"), id + "\n");
            Files.write(configFile(), lines(settings));
            frozen = false;
            ProcessBuilder builder = product.command(configFile(), jvmFlags, jarsInFront);
            builder.command(
                    Stream.concat(wrapper.stream(), builder.command().stream()).toList());
            child = new Child(builder.directory(directory.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.appendTo(logFile().toFile())));
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Waits until {@code srvr} reports a mode. */
    public Server awaitServing() {
        Await.until(this + " to serve", () -> {
            if (!isAlive()) {
                throw new IllegalStateException(this + " has exited:\n" + log());
            }
            return mode().isPresent();
        });
        return this;
    }

    /** Waits until the process ends by itself. */
    public void awaitExit() {
        Await.until(this + " to end", () -> !isAlive());
    }

    /** Sends SIGKILL, if the server runs, and waits for the exit. */
    public Server kill() {
        if (isAlive()) {
            child().kill();
        }
        return this;
    }

    /** Sends SIGTERM, waits, and returns the exit status. */
    public int terminate() {
        return child().terminate();
    }

    /** Stops every thread with SIGSTOP. The sockets stay open. */
    public void freeze() {
        frozen = true;
        child().signal("STOP");
    }

    public void thaw() {
        child().signal("CONT");
        frozen = false;
    }

    /** Kills the server, starts it and waits until it serves. */
    public Server restart() {
        return kill().start().awaitServing();
    }

    /** Kills the server and deletes its data, as a lost disk would. */
    public Server wipe() throws IOException {
        kill();
        Folders.delete(dataDir());
        return this;
    }

    public boolean isAlive() {
        Child current = child;
        return current != null && current.isAlive();
    }

    public long pid() {
        return child().pid();
    }

    /** How many files and sockets the process has open. Linux only. */
    public long descriptors() throws IOException {
        try (Stream<Path> open = Files.list(Path.of("/proc/" + pid() + "/fd"))) {
            return open.count();
        }
    }

    /** The answer to a four-letter word. */
    public String ask(String word) throws IOException {
        return Probe.ask(address(), word);
    }

    /** One line of {@code srvr}, such as {@code Zxid}; empty if the server is down, frozen or not serving. */
    public Optional<String> status(String field) {
        return frozen || !isAlive()
                ? Optional.empty()
                : Optional.ofNullable(Probe.status(address()).get(field));
    }

    /** {@code standalone}, {@code leader}, {@code follower}, {@code observer} or {@code read-only}. */
    public Optional<String> mode() {
        return status("Mode");
    }

    public boolean hasMode(String mode) {
        return mode().equals(Optional.of(mode));
    }

    /** All that the server has printed, over all its starts. */
    public String log() {
        try {
            return Files.exists(logFile()) ? new String(Files.readAllBytes(logFile()), UTF_8) : "";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void awaitLog(String text) {
        Await.until(this + " to log: " + text, () -> log().contains(text));
    }

    private Path logFile() {
        return directory.resolve("output.log");
    }

    private Child child() {
        return requireNonNull(child, () -> this + " was never started");
    }

    @Override
    public String toString() {
        return product.name().toLowerCase(Locale.ROOT) + " " + id;
    }
}
