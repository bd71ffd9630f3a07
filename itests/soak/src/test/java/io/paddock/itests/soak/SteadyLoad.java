package io.paddock.itests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.data.Stat;

/** A {@link Scribe} and a {@link Visitor} on each server. Their tree stops growing after the first minute or so. */
final class SteadyLoad implements AutoCloseable {
    private final Cluster cluster;
    private final List<Scribe> scribes = new ArrayList<>();
    private final List<Visitor> visitors = new ArrayList<>();

    SteadyLoad(Cluster cluster) throws KeeperException, InterruptedException {
        this.cluster = cluster;
        try (Client client = Client.on(cluster.leader())) {
            client.create(Visitor.PARENT);
        }
        for (Server server : cluster.servers()) {
            scribes.add(new Scribe(server));
            visitors.add(new Visitor(server));
        }
        workers().forEach(Worker::start);
    }

    void awaitProgress() {
        workers().forEach(Worker::awaitProgress);
    }

    /** Checks that each server has every write and no dead session's node, and that all have the same tree. */
    String stopAndVerify() throws KeeperException, InterruptedException {
        close();
        var trees = new ArrayList<Map<String, Stat>>();
        for (Server server : cluster.servers()) {
            try (Client reader = Client.on(server)) {
                for (Scribe scribe : scribes) {
                    scribe.verify(reader);
                }
                Await.until(
                        "the visitors to expire",
                        () -> reader.stat(Visitor.PARENT).getNumChildren() == 0);
                var tree = new TreeMap<String, Stat>();
                collect(reader, "/", tree);
                trees.add(tree);
            }
        }
        trees.forEach(tree -> assertThat(tree).isEqualTo(trees.get(0)));
        return "None of %d acknowledged multis is lost, %d sessions came and went, and the members agree on %d nodes"
                .formatted(successes(scribes), successes(visitors), trees.get(0).size());
    }

    private static void collect(Client reader, String path, Map<String, Stat> tree)
            throws KeeperException, InterruptedException {
        var stat = new Stat();
        for (String child : reader.zk().getChildren(path, false, stat)) {
            collect(reader, (path.equals("/") ? "" : path) + "/" + child, tree);
        }
        tree.put(path, stat);
    }

    private static long successes(List<? extends Worker> workers) {
        return workers.stream().mapToLong(Worker::successes).sum();
    }

    private Stream<Worker> workers() {
        return Stream.concat(scribes.stream(), visitors.stream());
    }

    @Override
    public void close() {
        workers().forEach(Worker::stop);
        workers().forEach(Worker::close);
    }
}
