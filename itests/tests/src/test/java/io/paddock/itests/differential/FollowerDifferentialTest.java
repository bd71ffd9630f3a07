package io.paddock.itests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Cluster;
import io.paddock.harness.Product;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Clients spread over two followers, and moving between them, must see what one ZooKeeper server shows. */
class FollowerDifferentialTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static Comparison shared;

    @BeforeAll
    static void startServers() {
        Cluster zooKeeper = SERVERS.start(Comparison.alike(Servers.plan(Product.ZOOKEEPER)));
        Cluster ensemble = SERVERS.start(Comparison.alike(Servers.steadyEnsemble()));
        shared = new Comparison(zooKeeper.servers(), ensemble.followers());
        assertThat(shared.paddock()).hasSize(2);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("io.paddock.itests.differential.Comparison#seeds")
    void randomRequestsGetZooKeepersAnswers(long seed) throws IOException {
        shared.check("seed " + seed, Scripts.random(seed));
    }
}
