package io.paddock.itests.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Server;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FourLetterWordTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static Server server;

    @BeforeAll
    static void startServer() {
        server = SERVERS.start(Servers.plan().set("4lw.commands.whitelist", "ruok, envi"))
                .server(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ruok", "ruok\n", "ruok\r\n"})
    void ruokIsAnsweredWhateverFollowsIt(String word) throws IOException {
        assertThat(server.ask(word)).isEqualTo("imok");
    }

    @Test
    void srvrHasTheShapeThatToolsParse() throws IOException {
        assertThat(server.ask("srvr")).matches("""
                Zookeeper version: 3\\.9\\.\\d+-.+, built on .+
                Latency min/avg/max: \\d+/[\\d.]+/\\d+
                Received: \\d+
                Sent: \\d+
                Connections: [1-9]\\d*
                Outstanding: 0
                Zxid: 0x\\p{XDigit}+
                Mode: standalone
                Node count: 5
                """);
    }

    @Test
    void enviNamesAVersionThatClientsCanRead() throws IOException {
        assertThat(server.ask("envi"))
                .startsWith("Environment:\n")
                .containsPattern("\nzookeeper.version=3\\.9\\.\\d+-");
    }

    @Test
    void aWordThatIsNotListedIsRefused() throws IOException {
        assertThat(server.ask("isro")).isEqualTo("isro is not executed because it is not in the whitelist.\n");
    }
}
