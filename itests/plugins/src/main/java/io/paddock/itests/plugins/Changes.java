package io.paddock.itests.plugins;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.drill.Probe;
import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Watcher.Event.KeeperState;

/** Each change that a running server allows, made under load on three servers, with what clients may notice of it. */
public final class Changes {
    /** The snapshot store that holds the data: a plug-in, not the built-in one. */
    private static final String STORE = "witnessed";

    private final Cluster cluster;
    private final Operator operator;
    private final Map<String, Integer> acknowledged = new TreeMap<>();
    private int editions = 1;

    /** {@code cluster} comes from {@link #startCluster}. */
    public Changes(Cluster cluster, Operator operator) {
        this.cluster = cluster;
        this.operator = operator;
    }

    /** Three voters that checkpoint often, and that a busy machine cannot talk into an election. */
    public static Cluster startCluster() throws Exception {
        Cluster cluster = Cluster.of(Product.PADDOCK)
                .voters(3)
                .set("leaderTimeout", "10000")
                .set("snapCount", "1000")
                .set("snapshotStore", STORE)
                .jvmFlags("-XX:TieredStopAtLevel=1")
                .create();
        for (Server server : cluster.servers()) {
            DropIns.place(server, firstStore(server));
        }
        return cluster.startAll();
    }

    /** The bundle that a server needs to open its data. */
    static Plugin firstStore(Server server) throws Exception {
        return Plugin.store(STORE, witness(server, 1));
    }

    public void changeASetting() throws Exception {
        try (Load load = load()) {
            for (Server server : cluster.servers()) {
                Files.writeString(
                        operator.settingsFile(server), "maxSessionTimeout=29000\n", StandardOpenOption.APPEND);
            }
            for (Server server : cluster.servers()) {
                Await.until("the new bound on " + server, () -> {
                    try (var session = Client.on(server)) {
                        return session.zk().getSessionTimeout() == 29_000;
                    }
                });
            }
            load.finish("A setting changed");
        }
    }

    public void addReplaceAndRemoveAnAclProvider(Server server) throws Exception {
        try (Load load = load()) {
            everywhere(operator::deploy, Plugin.nameScheme(1));
            try (Client ada = Client.on(server).as("name", "ada")) {
                String exact = ada.createGuarded("/exact-", "name", "ada");
                String shouted = ada.createGuarded("/shouted-", "name", "ADA");
                assertThat(List.of(ada.mayRead(exact), ada.mayWrite(exact))).containsOnly(true);
                assertThat(List.of(ada.mayRead(shouted), ada.mayWrite(shouted))).containsOnly(false);

                try (var guarded = new Load(cluster, "name", "bob", new TreeMap<>())) {
                    everywhere(operator::deploy, Plugin.nameScheme(2));
                    guarded.finish("An ACL provider replaced under its own clients");
                }
                assertThat(List.of(ada.mayRead(shouted), ada.mayWrite(shouted))).containsOnly(true);

                everywhere(operator::withdraw, Plugin.nameScheme(2));
                assertThat(List.of(ada.mayRead(exact), ada.mayWrite(exact))).containsOnly(false);
                assertThat(ada.states()).containsExactly(KeeperState.SyncConnected);
            }
            load.finish("An ACL provider added, replaced and removed");
        }
    }

    public void addReplaceAndRemoveAReaper(Server server) throws Exception {
        try (Load load = load();
                var session = Client.on(server)) {
            session.create("/box-1", CreateMode.CONTAINER);
            session.create("/box-2", CreateMode.CONTAINER);

            everywhere(operator::deploy, Plugin.reaper(1));
            Await.until("the first edition to reap", () -> session.stat("/box-1") == null);
            assertThat(session.stat("/box-2")).isNotNull();

            everywhere(operator::deploy, Plugin.reaper(2));
            Await.until("the second edition to reap", () -> session.stat("/box-2") == null);

            everywhere(operator::withdraw, Plugin.reaper(2));
            session.create("/box-2", CreateMode.CONTAINER);
            Await.pause(Duration.ofMillis(500));
            session.zk().delete("/box-2", 0);
            load.finish("A reaper added, replaced and removed");
        }
    }

    /** A bundle on {@code server} holds a lock and two registrations for as long as both it and the recipes are there. */
    void addReplaceAndRemoveTheRecipes(Server server) throws Exception {
        try (Load load = load();
                var session = Client.on(server)) {
            Callable<Set<String>> held = () -> {
                var nodes = new HashSet<String>();
                for (String parent : List.of("/held/lock", "/held/instances")) {
                    if (session.stat(parent) != null) {
                        nodes.addAll(session.zk().getChildren(parent, false));
                    }
                }
                return nodes;
            };
            operator.deploy(server, Plugin.lockHolder());
            Await.until("the bundle to take what it wants", () -> held.call().size() == 3);

            Set<String> before = held.call();
            Plugin replacement = Plugin.shipped("recipes").edition(++editions);
            operator.deploy(server, replacement);
            Await.until(
                    "it to start afresh", () -> held.call().size() == 3 && Collections.disjoint(before, held.call()));
            operator.withdraw(server, replacement);
            Await.until("it to start once more", () -> held.call().size() == 3);

            Files.writeString(operator.settingsFile(server), "features=-recipes\n", StandardOpenOption.APPEND);
            Await.until("the feature to go", () -> held.call().isEmpty());
            Files.writeString(operator.settingsFile(server), "features=recipes\n", StandardOpenOption.APPEND);
            Await.until("the feature to come back", () -> held.call().size() == 3);

            operator.withdraw(server, Plugin.lockHolder());
            assertThat(held.call()).as("what a stopped bundle holds").isEmpty();
            load.finish("The recipes replaced, removed and added on " + describe(server));
        }
    }

    public void addReplaceAndRemoveASnapshotStore(Server server) throws Exception {
        try (Load load = load()) {
            Path unused = nextWitness(server);
            Plugin spare = Plugin.store("spare", unused);
            operator.deploy(server, spare);

            Path witness = nextWitness(server);
            operator.deploy(server, Plugin.store(STORE, witness));
            Await.until("the new store to write a checkpoint", () -> Files.exists(witness));

            operator.withdraw(server, spare);
            assertThat(unused).doesNotExist();
            load.finish("A snapshot store added, replaced and removed on " + describe(server));
        }
    }

    /** Only Paddock's own installer can refuse. */
    void tryToRemoveTheStoreThatHoldsTheData(Server server) throws Exception {
        try (Load load = load()) {
            Path witness = nextWitness(server);
            Plugin store = Plugin.store(STORE, witness);
            operator.deploy(server, store);

            assertThat(DropIns.delete(server, store)).contains("is refused", "holds the data");
            Files.deleteIfExists(witness);
            Await.until("the store to write another checkpoint", () -> Files.exists(witness));

            DropIns.place(server, store);
            load.finish("The store that holds the data kept on " + describe(server));
        }
    }

    public void replaceTheQuorum(Server server) throws Exception {
        Path witness = nextWitness(server);
        replace(server, Plugin.quorum(witness), () -> Files.exists(witness));
    }

    public void replaceTheTransactionLog(Server server) throws Exception {
        Path witness = nextWitness(server);
        replace(server, Plugin.log(witness), () -> Files.exists(witness));
    }

    public void replaceTheTransport(Server server) throws Exception {
        int edition = ++editions;
        replace(
                server,
                Plugin.transport(edition),
                () -> server.ask("srvr").contains("Transport: edition " + edition),
                server);
    }

    public void replaceTheServer(Server server) throws Exception {
        int edition = ++editions;
        replace(
                server,
                Plugin.server(edition),
                () -> server.ask("srvr").contains("paddock-edition-" + edition),
                server);
    }

    /** Kills all servers at once, and finds each write that any change so far saw acknowledged on each of them. */
    void crashAndFindEveryWrite() throws Exception {
        cluster.servers().forEach(Server::kill);
        for (Server server : cluster.startAll().servers()) {
            try (Client session = Client.on(server).as(Writer.SCHEME, Writer.CREDENTIALS)) {
                for (var write : acknowledged.entrySet()) {
                    assertThat(requireNonNull(session.stat(write.getKey())).getVersion())
                            .isEqualTo(write.getValue());
                }
            }
        }
    }

    private void replace(Server server, Plugin plugin, Callable<Boolean> isAtWork, Server... reconnecting)
            throws Exception {
        String change = plugin.symbolicName() + " replaced and put back on " + describe(server);
        try (Load load = load()) {
            operator.deploy(server, plugin);
            Await.until("the new " + plugin.symbolicName() + " to show itself", isAtWork);
            load.awaitProgress();
            operator.withdraw(server, plugin);
            load.finish(change, reconnecting);
        }
    }

    private Load load() throws Exception {
        return new Load(cluster, Writer.SCHEME, Writer.CREDENTIALS, acknowledged);
    }

    private void everywhere(Step step, Plugin plugin) throws Exception {
        ExecutorService threads = Executors.newCachedThreadPool();
        try {
            List<Callable<Server>> steps = cluster.servers().stream()
                    .<Callable<Server>>map(server -> () -> {
                        step.take(server, plugin);
                        return server;
                    })
                    .toList();
            for (Future<Server> outcome : threads.invokeAll(steps)) {
                outcome.get();
            }
        } finally {
            threads.shutdown();
        }
    }

    private Path nextWitness(Server server) {
        return witness(server, ++editions);
    }

    private static Path witness(Server server, int edition) {
        return server.configFile().resolveSibling("witness-" + edition);
    }

    private static String describe(Server server) {
        return "server " + server.id() + " (" + Probe.status(server.address()).get("Mode") + ")";
    }

    private interface Step {
        void take(Server server, Plugin plugin) throws Exception;
    }
}
