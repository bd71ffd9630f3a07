package io.paddock.transport.netty;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThreadCountTest {
    @ParameterizedTest
    @CsvSource({
        "-1,1,0,1",
        "-1,1,9000,1",
        "-1,2,255,1",
        "-1,2,256,2",
        "-1,8,0,4",
        "-1,8,1024,5",
        "-1,8,9000,8",
        "3,8,9000,3"
    })
    void halfTheCoresServeUntilThereIsACrowd(int setting, int cores, int connections, int threads) {
        assertThat(ThreadCount.of(setting, cores).forConnections(connections)).isEqualTo(threads);
    }
}
