package io.paddock.itests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.harness.Server;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Clients of one server, and clients that move between two followers, must see what one ZooKeeper server shows. */
class DifferentialTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static Comparison shared;

    @BeforeAll
    static void startServers() {
        List<Server> followers = start(Servers.steadyEnsemble()).followers();
        assertThat(followers).hasSize(2);
        shared = new Comparison(zooKeeper(), Map.of("standalone", standalone(), "on followers", followers));
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("io.paddock.itests.differential.Comparison#seeds")
    void randomRequestsGetZooKeepersAnswers(long seed) throws IOException {
        shared.check("seed " + seed, Scripts.random(seed));
    }

    @Test
    void theRootAndTheReservedNodesAreAsInZooKeeper() throws IOException {
        new Comparison(zooKeeper(), Map.of("standalone", standalone()))
                .check("reserved nodes", Scripts.reservedNodes());
    }

    private static List<Server> zooKeeper() {
        return start(Servers.plan(Product.ZOOKEEPER)).servers();
    }

    private static List<Server> standalone() {
        return start(Servers.plan()).servers();
    }

    private static Cluster start(Cluster.Plan plan) {
        return SERVERS.start(Comparison.alike(plan));
    }
}
