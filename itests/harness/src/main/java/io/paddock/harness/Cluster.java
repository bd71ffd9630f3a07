package io.paddock.harness;

import io.paddock.drill.Folders;
import io.paddock.drill.Ports;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One server or an ensemble, as processes on loopback. Closing it kills them and deletes their files.
 *
 * <pre>{@code
 * try (var cluster = Cluster.of(Product.PADDOCK).voters(3).set("tickTime", "500").start()) {
 *     cluster.leader().kill();
 * }
 * }</pre>
 */
public final class Cluster implements Closeable {
    private static final int LOG_LINES_SHOWN = 60;

    private final Plan plan;
    private final Path directory;
    private final Ports ports = new Ports();
    private final Network network = new Network();
    private final List<Server> servers = new CopyOnWriteArrayList<>();
    private boolean keepFiles;

    /** What to start: by default one standalone server with no connection limit and every four-letter word. */
    public static final class Plan {
        private final Product product;
        private final Map<String, String> settings = new LinkedHashMap<>(Map.of(
                "tickTime",
                "2000",
                "initLimit",
                "10",
                "syncLimit",
                "5",
                "maxClientCnxns",
                "0",
                "4lw.commands.whitelist",
                "*"));
        private final List<String> jvmFlags = new ArrayList<>(Stream.ofNullable(System.getProperty("servers.jvmFlags"))
                .flatMap(flags -> Stream.of(flags.split(" ")))
                .toList());
        private int voters = 1;
        private int observers;
        private boolean partitionable;

        private Plan(Product product) {
            this.product = product;
        }

        public Plan voters(int count) {
            voters = count;
            return this;
        }

        /** Observers take the ids after the voters'. */
        public Plan observers(int count) {
            observers = count;
            return this;
        }

        /** A {@code zoo.cfg} key for every server. */
        public Plan set(String key, String value) {
            settings.put(key, value);
            return this;
        }

        public Plan jvmFlags(String... flags) {
            jvmFlags.addAll(List.of(flags));
            return this;
        }

        /** Routes peer traffic through {@link Cluster#network()}, which costs speed. */
        public Plan partitionable() {
            partitionable = true;
            return this;
        }

        /** Lays out the servers and starts none. */
        public Cluster create() {
            try {
                return new Cluster(this);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** Starts the servers and waits until all of them serve. */
        public Cluster start() {
            Cluster cluster = create();
            try {
                return cluster.startAll();
            } catch (RuntimeException | AssertionError e) {
                String report = cluster.keepForDiagnosis();
                cluster.close();
                throw new IllegalStateException("The servers did not start\n" + report, e);
            }
        }
    }

    public static Plan of(Product product) {
        return new Plan(product);
    }

    private Cluster(Plan plan) throws IOException {
        this.plan = plan;
        Path parent = Files.createDirectories(Repository.ROOT.resolve("itests/target/servers"));
        directory = Files.createTempDirectory(parent, plan.product.name().toLowerCase(Locale.ROOT) + "-");
        for (int i = 0; i < plan.voters + plan.observers; i++) {
            newServer();
        }
        // Without this key, ZooKeeper and Paddock both take a lone voter to be a standalone server.
        boolean ensemble = servers.size() > 1 || plan.settings.containsKey("standaloneEnabled");
        for (Server server : servers) {
            if (ensemble) {
                introduceAllTo(server);
            } else {
                server.set("clientPortAddress", server.address().getAddress().getHostAddress());
                server.set("clientPort", Integer.toString(server.address().getPort()));
            }
        }
    }

    /** Lays out one more voter, whose file lists all servers so far. No other file changes. */
    public Server addServer() throws IOException {
        Server server = newServer();
        introduceAllTo(server);
        return server;
    }

    /** Lists all servers so far in every server's file, from its next start on. */
    public Cluster listAllInEveryFile() throws IOException {
        for (Server server : servers) {
            introduceAllTo(server);
        }
        return this;
    }

    private Server newServer() {
        int id = servers.size() + 1;
        var server = new Server(plan.product, id, directory.resolve("server" + id), ports, plan.jvmFlags);
        plan.settings.forEach(server::set);
        servers.add(server);
        return server;
    }

    private void introduceAllTo(Server server) throws IOException {
        for (Server peer : servers) {
            int quorum = peer.quorumPort;
            int election = peer.electionPort;
            if (plan.partitionable && peer.id() != server.id()) {
                quorum = network.relay(server, peer, ports.next(), quorum);
                election = network.relay(server, peer, ports.next(), election);
            }
            boolean observer = peer.id() > plan.voters && peer.id() <= plan.voters + plan.observers;
            server.set("server." + peer.id(), peer.memberAddress(quorum, election, observer));
        }
    }

    /** Starts every server that is down and waits until all serve. */
    public Cluster startAll() {
        servers.stream().filter(server -> !server.isAlive()).forEach(Server::start);
        servers.forEach(Server::awaitServing);
        return this;
    }

    public List<Server> servers() {
        return List.copyOf(servers);
    }

    /** Ids start at 1. */
    public Server server(int id) {
        return servers.get(id - 1);
    }

    /** Waits until exactly one server says that it leads or is standalone. */
    public Server leader() {
        return Await.value("one leader", () -> {
            List<Server> leaders = servers.stream()
                    .filter(server -> server.mode()
                            .filter(Set.of("leader", "standalone")::contains)
                            .isPresent())
                    .toList();
            return leaders.size() == 1 ? Optional.of(leaders.get(0)) : Optional.empty();
        });
    }

    /** The servers that say that they follow, now. */
    public List<Server> followers() {
        return servers.stream().filter(server -> server.hasMode("follower")).toList();
    }

    public String connectString() {
        return servers.stream().map(Server::connectString).collect(Collectors.joining(","));
    }

    /** The links between the members of a {@linkplain Plan#partitionable() partitionable} cluster. */
    public Network network() {
        if (!plan.partitionable) {
            throw new IllegalStateException("The cluster was not planned as partitionable");
        }
        return network;
    }

    /** Keeps the files past {@link #close}, and returns where they are and how each log ends. */
    public String keepForDiagnosis() {
        keepFiles = true;
        var report = new StringBuilder("Files are kept in " + directory + "\n");
        for (Server server : servers) {
            List<String> lines = server.log().lines().toList();
            report.append("--- ").append(server).append('\n');
            lines.stream()
                    .skip(Math.max(0, lines.size() - LOG_LINES_SHOWN))
                    .forEach(line -> report.append(line).append('\n'));
        }
        return report.toString();
    }

    @Override
    public void close() {
        servers.forEach(Server::kill);
        try (ports;
                network) {
            if (!keepFiles) {
                Folders.delete(directory);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
