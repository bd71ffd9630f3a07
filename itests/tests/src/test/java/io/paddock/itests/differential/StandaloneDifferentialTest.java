package io.paddock.itests.differential;

import io.paddock.harness.Product;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class StandaloneDifferentialTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static Comparison shared;

    @BeforeAll
    static void startServers() {
        shared = freshServers();
    }

    private static Comparison freshServers() {
        return new Comparison(
                SERVERS.start(Comparison.alike(Servers.plan(Product.ZOOKEEPER))).servers(),
                SERVERS.start(Comparison.alike(Servers.plan())).servers());
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("io.paddock.itests.differential.Comparison#seeds")
    void randomRequestsGetZooKeepersAnswers(long seed) throws IOException {
        shared.check("seed " + seed, Scripts.random(seed));
    }

    @Test
    void theRootAndTheReservedNodesAreAsInZooKeeper() throws IOException {
        freshServers().check("reserved nodes", Scripts.reservedNodes());
    }
}
