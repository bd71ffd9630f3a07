package io.paddock.internal.admin;

import static java.net.InetSocketAddress.createUnresolved;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ServerLineTest {
    @Test
    void everyAddressOfALineIsRead() {
        ServerLine line = ServerLine.of("zk1:2888:3888|[2001:db8::1]:2889:3889:observer;[::]:2181");
        assertThat(line.quorum()).containsExactly(createUnresolved("zk1", 2888), createUnresolved("2001:db8::1", 2889));
        assertThat(line.election())
                .containsExactly(createUnresolved("zk1", 3888), createUnresolved("2001:db8::1", 3889));
        assertThat(line.client()).contains(createUnresolved("::", 2181));
    }

    @Test
    void theClientAddressOrTheWholeLineMayBeMissing() {
        assertThat(ServerLine.of("zk1:2888:3888:participant").client()).isEmpty();
        assertThat(ServerLine.of("").quorum()).isEmpty();
    }
}
