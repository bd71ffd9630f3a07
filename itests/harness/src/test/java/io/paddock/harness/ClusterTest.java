package io.paddock.harness;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** The faults must be real, or the tests built on them prove nothing. ZooKeeper is the known quantity. */
class ClusterTest {
    @Test
    void cutFrozenAndKilledLeadersAreEachReplaced() {
        try (var cluster = Cluster.of(Product.ZOOKEEPER)
                .voters(3)
                .set("tickTime", "200")
                .set("initLimit", "50")
                .jvmFlags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
                .partitionable()
                .start()) {
            Server isolated = cluster.leader();
            cluster.network().cut(isolated, cluster.servers());
            Await.until(
                    "the isolated leader to step down", () -> isolated.mode().isEmpty());
            assertThat(cluster.leader()).isNotSameAs(isolated);
            cluster.network().heal();
            isolated.awaitServing();

            Server frozen = cluster.leader();
            frozen.freeze();
            assertThat(cluster.leader()).isNotSameAs(frozen);
            frozen.thaw();
            Await.until("two followers", () -> cluster.followers().size() == 2);

            Server killed = cluster.leader().kill();
            assertThat(ProcessHandle.of(killed.pid())).isEmpty();
            assertThat(cluster.leader()).isNotSameAs(killed);
        }
    }
}
