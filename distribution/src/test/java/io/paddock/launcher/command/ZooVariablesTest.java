package io.paddock.launcher.command;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.config.routing.Layer;
import java.util.Map;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ZooVariablesTest {
    private static final Map<String, String> IMAGE = Map.of(
            "ZOO_DATA_DIR", "/data",
            "ZOO_DATA_LOG_DIR", "/datalog",
            "ZOO_TICK_TIME", " 500 ",
            "ZOO_SYNC_LIMIT", "",
            "ZOO_SERVERS", "server.1=zk-0:2888:3888;2181\n  server.2=zk-1:2888:3888;2181 ",
            "ZOO_CFG_EXTRA", "tickTime=700 4lw.commands.whitelist=*");

    private static Map<String, String> beneath(Map<String, String> environment, String file) {
        return new ZooVariables(environment).beneath(Layer.parse("zoo.cfg", file));
    }

    @Test
    void theVariablesDescribeAWholeServer() {
        assertThat(beneath(IMAGE, ""))
                .isEqualTo(Map.of(
                        "dataDir", "/data",
                        "dataLogDir", "/datalog",
                        "tickTime", "700",
                        "initLimit", "5",
                        "syncLimit", "2",
                        "server.1", "zk-0:2888:3888;2181",
                        "server.2", "zk-1:2888:3888;2181",
                        "4lw.commands.whitelist", "*"));
    }

    @Test
    void aFilesDirectoriesAndMembersAreNeverMixedWithTheirs() {
        assertThat(beneath(IMAGE, "dataDir=/mine\nserver.7=a:1:2"))
                .containsOnlyKeys("tickTime", "4lw.commands.whitelist");
    }

    @Test
    void aServerWithNoOtherClientPortGets2181() {
        assertThat(beneath(Map.of("ZOO_DATA_DIR", "/data"), "")).containsEntry("clientPort", "2181");
        assertThat(beneath(Map.of("ZOO_DATA_DIR", "/data"), "secureClientPort=2281"))
                .doesNotContainKey("clientPort");
        assertThat(beneath(Map.of(), "dataDir=/mine")).isEmpty();
    }

    @Test
    void whatCannotBeUsedIsNamed() {
        assertThatThrownBy(() -> beneath(Map.of("ZOO_SERVERS", "zk1:2888:3888"), "dataDir=/mine"))
                .hasMessageContaining("ZOO_SERVERS: word 1 is not KEY=VALUE");
        assertThatThrownBy(() -> beneath(Map.of("ZOO_MY_ID", "1"), "")).hasMessageContaining("Set ZOO_DATA_DIR");
    }

    @ParameterizedTest
    @CsvSource({
        "zk-0, zk-0.zk.svc zk-1.zk.svc zk-2.zk.svc, false, 1",
        "ZK-2.zk.svc, zk-0 zk-1 zk-2, false, 3",
        "zk2, zk1 zk2 zk3, false, 2",
        "zk-1, zk-0 0.0.0.0 zk-2, false, 2",
        "zk-2, zk-1 0.0.0.0 zk-3, true, 2",
        "zk-7, zk-3 zk-9 zk-7, false, 3",
        "zk-1, 10.0.0.1 10.0.0.2 10.0.0.3, true, 2",
        "zk-1, 10.0.0.1 10.0.0.2 10.0.0.3, false,",
        "zk-3, zk-0 zk-1 zk-2, true,",
        "zk-4, zk-3 0.0.0.0 zk-7, true,",
        "web-1, zk-0 zk-1 zk-2, false,",
        "zookeeper, zk-0 zk-1 zk-2, true,"
    })
    void theHostsOrdinalGivesTheIdOnlyWhereThatIsCertain(String host, String hosts, boolean askedFor, Long id) {
        var members = new TreeMap<Long, String>();
        for (String member : hosts.split(" ", -1)) {
            members.put(members.size() + 1L, member + ":2888:3888;2181");
        }
        assertThat(HostOrdinal.idOf(host, members, askedFor))
                .isEqualTo(id == null ? OptionalLong.empty() : OptionalLong.of(id));
    }
}
