package io.paddock.benchmark;

import io.paddock.benchmark.wire.DataSet;
import io.paddock.benchmark.wire.Driver;
import io.paddock.harness.Server;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** A serving cluster as its clients see it, with what earlier loads have left in it. */
final class Site {
    final Contender contender;
    final List<Server> servers;
    final @Nullable SSLContext keys;

    private final Map<Integer, DataSet> trees = new HashMap<>();
    private int names;

    /** Clients are dealt out over {@code servers}. With {@code keys}, they use TLS. */
    Site(Contender contender, List<Server> servers, @Nullable SSLContext keys) {
        this.contender = contender;
        this.servers = servers;
        this.keys = keys;
    }

    List<InetSocketAddress> addresses() {
        return servers.stream().map(Server::address).toList();
    }

    /** Where client number {@code client} connects. */
    String connectString(int client) {
        return servers.get(client % servers.size()).connectString();
    }

    /** A path below the root that is not in use. */
    String newName() {
        return "/client-" + names++;
    }

    /** A tree of this size, which the first load to ask for it creates. Sessions opened later see all of it. */
    DataSet tree(int nodes) throws IOException {
        DataSet tree = trees.get(nodes);
        if (tree == null) {
            tree = new DataSet(newName(), nodes, false);
            try (var driver = new Driver(keys)) {
                tree.create(driver, driver.open(addresses(), 1).get(0));
                driver.endSessions();
            }
            trees.put(nodes, tree);
        }
        return tree;
    }
}
