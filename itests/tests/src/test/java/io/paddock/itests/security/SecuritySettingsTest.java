package io.paddock.itests.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.drill.Ports;
import io.paddock.harness.Authority;
import io.paddock.harness.Await;
import io.paddock.harness.Server;
import io.paddock.harness.StoreFormat;
import io.paddock.itests.support.Launcher;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooKeeper;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Security settings at start-up, and edited in a running server. */
@Tag("long")
class SecuritySettingsTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private final Authority authority;
    private final Map<String, String> tls;
    private final String securePort = Integer.toString(SERVERS.own(new Ports()).next());

    SecuritySettingsTest(@TempDir Path folder) {
        authority = new Authority(folder);
        tls = new HashMap<>(authority.forLoopback().settings("ssl.", StoreFormat.PKCS12));
        tls.putAll(Map.of("secureClientPort", securePort, "secureClientPortAddress", "127.0.0.1"));
    }

    @ParameterizedTest
    @CsvSource({
        "ssl.keyStore.password,wrong-sesame,ssl.keyStore.password=(hidden): does not open",
        "ssl.keystore.password,wrong-sesame,not a TLS setting",
        "ssl.context.supplier.class,com.example.Contexts,not a TLS setting",
        "ssl.authProvider,custom,must be one of x509",
        "sslQuorum,true,ssl.quorum.keyStore.location: is required",
        "features,-tls,needs the feature tls",
        "authProvider.1,com.example.Tokens,docs/plugins.md",
        "sessionRequireClientSASLAuth,true,a section called Server",
        "quorum.auth.serverRequireSasl,true,needs quorum.auth.learnerRequireSasl",
        "enforce.auth.enabled,true,needs enforce.auth.schemes"
    })
    void aSettingThatCannotBeHonouredStopsStartUp(String key, String value, String cause) {
        Server server = SERVERS.own(Servers.plan().create()).server(1);
        tls.forEach(server::set);
        server.set(key, value).start();
        server.awaitExit();
        assertThat(server.log()).contains(cause).doesNotContain("sesame", "Listening for");
    }

    @Test
    void aRunningServerIsLockedDownByEditsAlone() throws Exception {
        Server server = SERVERS.start(Servers.plan()).server(1);
        ZooKeeper plain = SERVERS.connect(server).zk();
        server.edit(tls);
        ZooKeeper ada = connectSecurely("CN=ada");
        Await.until("an identity", () -> Users.identities(ada).equals(List.of("x509:CN=ada")));
        assertThat(plain.exists("/", false)).isNotNull();

        server.edit(Map.of("secureClientPort", "-1", "secureClientPortAddress", ""));
        server.awaitLog("ninstalled the feature tls");
        server.edit(tls);
        ZooKeeper again = connectSecurely("CN=eve");
        Await.until("an identity", () -> Users.identities(again).equals(List.of("x509:CN=eve")));

        assertThat(Launcher.shell(server, "feature:uninstall tls")).contains("needs the feature tls");
        server.edit(Map.of("enforce.auth.enabled", "true", "enforce.auth.schemes", "sasl, x509"));
        server.awaitLog("enforce.auth.enabled is now true");
        assertThatThrownBy(() -> plain.exists("/", false)).isInstanceOf(KeeperException.class);
        assertThat(Launcher.shell(server, "ls /")).contains("zookeeper");

        Socket leftOpen = SERVERS.own(
                new Socket(server.address().getAddress(), server.address().getPort()));
        leftOpen.setSoTimeout(5_000);
        server.edit(Map.of("clientPort", "-1"));
        Await.until("the plain port to close", () -> server.mode().isEmpty());
        assertThat(leftOpen.getInputStream().read()).isEqualTo(-1);
        ZooKeeper bob = connectSecurely("CN=bob");
        assertThat(Users.identities(bob)).containsExactly("x509:CN=bob");

        server.kill().start();
        Await.until("the TLS port alone", () -> ada.exists("/", false) != null);
    }

    private ZooKeeper connectSecurely(String subject) throws IOException {
        return SERVERS.own(Users.connect(
                "localhost:" + securePort, authority.issue(subject).clientProperties()));
    }
}
