package io.paddock.itests.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.drill.Ports;
import io.paddock.harness.Authority;
import io.paddock.harness.Await;
import io.paddock.harness.Credential;
import io.paddock.harness.Server;
import io.paddock.harness.StoreFormat;
import io.paddock.itests.support.Launcher;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.Servers;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException;
import org.apache.zookeeper.ZooDefs;
import org.apache.zookeeper.ZooKeeper;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** One server with a plain port and a TLS port, whose files are mounted as Kubernetes mounts a secret. */
class ClientTlsTest {
    private static final String SUPER_PASSWORD = "super-sesame-9";

    @RegisterExtension
    static final Servers SERVERS = new Servers();

    @TempDir
    static Path folder;

    private static Authority authority;
    private static Credential ada;
    private static Server server;
    private static int securePort;

    @BeforeAll
    static void start() throws IOException {
        authority = new Authority(folder);
        ada = authority.issue("CN=ada,O=Example");
        securePort = SERVERS.own(new Ports()).next();
        mount(authority.forLoopback().keyStore(StoreFormat.JKS), authority.trustStore(StoreFormat.PEM));
        server = SERVERS.start(Servers.plan()
                        .set("serverCnxnFactory", "org.apache.zookeeper.server.NettyServerCnxnFactory")
                        .set("secureClientPort", Integer.toString(securePort))
                        .set("secureClientPortAddress", "127.0.0.1")
                        .set("client.portUnification", "true")
                        .set("ssl.keyStore.location", folder + "/current/key.jks")
                        .set("ssl.keyStore.password", StoreFormat.PASSWORD)
                        .set("ssl.trustStore.location", folder + "/current/trust.pem")
                        .set("authProvider.1", "org.apache.zookeeper.server.auth.SASLAuthenticationProvider")
                        .set("SASLAuthenticationProvider.superPassword", SUPER_PASSWORD)
                        .set("X509AuthenticationProvider.superUser", "CN=root, O=Example"))
                .server(1);
    }

    @Test
    void aCertificateIsAnIdentityThatAclsCanName() throws Exception {
        ZooKeeper owner = connect(ada);
        assertThat(Users.identities(owner)).containsExactly("x509:CN=ada,O=Example");
        Users.createPrivate(owner, "/ada");
        assertThat(owner.getACL("/ada", null)).containsExactly(new ACL(31, new Id("x509", ada.subject())));
        assertThatThrownBy(() -> connect(authority.issue("CN=bob")).getData("/ada", false, null))
                .isInstanceOf(KeeperException.NoAuthException.class);
        assertThat(connect(authority.issue("CN=root,O=Example")).getData("/ada", false, null))
                .containsExactly(1);
        assertThatThrownBy(() ->
                        owner.setACL("/ada", new ArrayList<>(List.of(new ACL(31, new Id("x509", "no name")))), -1))
                .isInstanceOf(KeeperException.InvalidACLException.class);
    }

    @Test
    void theUnifiedPortTakesBothAndOnlyTlsGivesAnIdentity() throws Exception {
        ZooKeeper secure = SERVERS.own(Users.connect(server.connectString(), ada.clientProperties()));
        assertThat(Users.identities(secure)).containsExactly("x509:" + ada.subject());
        assertThat(Users.identities(SERVERS.connect(server).zk())).isEmpty();
    }

    @Test
    void largeValuesCrossManyRecordsIntact() throws Exception {
        byte[] value = new byte[1_000_000];
        new Random(1).nextBytes(value);
        ZooKeeper client = connect(ada);
        client.create("/large", value, ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.EPHEMERAL);
        var intact = new AtomicInteger();
        for (int i = 0; i < 20; i++) {
            client.getData(
                    "/large",
                    false,
                    (code, path, context, data, stat) -> intact.addAndGet(Arrays.equals(data, value) ? 1 : 0),
                    null);
        }
        Await.until("every copy", () -> intact.get() == 20);
    }

    @Test
    void theSecurePortRefusesPlainTextAndStrangers() throws Exception {
        try (var plain = new RawClient(new InetSocketAddress(Ports.LOOPBACK, securePort))) {
            assertThat(plain.greet(RawClient.Hello.fresh(10_000))).isEmpty();
        }
        server.awaitLog("it speaks plain text");
        Credential forged = new Authority(folder).issue("CN=root,O=Example");
        assertThatThrownBy(() -> ask(new Credential(authority, forged.key(), forged.certificate()).context(), "ruok"))
                .isInstanceOf(IOException.class);
        server.awaitLog("its TLS handshake failed");
        assertThat(server.log()).doesNotContain("the server failed");
    }

    @Test
    void fourLetterWordsWorkOverTlsAndShowWhenCertificatesExpire() throws Exception {
        assertThat(ask(ada.context(), "ruok")).isEqualTo("imok");
        assertThat(ask(ada.context(), "mntr")).contains("certificate_expiry_timestamp_seconds");
    }

    @Test
    void renewalUnderLoadDropsNobodyAndABadOneChangesNothing() throws Exception {
        var stop = new AtomicBoolean();
        ZooKeeper writer = connect(ada);
        writer.create("/load", new byte[0], ZooDefs.Ids.OPEN_ACL_UNSAFE, CreateMode.EPHEMERAL);
        var load = new FutureTask<>(() -> {
            int version = 0;
            while (!stop.get()) {
                version = writer.setData("/load", new byte[100], version).getVersion();
                if (version % 50 == 0) {
                    assertThat(ask(ada.context(), "ruok")).isEqualTo("imok");
                }
            }
            return version;
        });
        new Thread(load).start();
        try {
            var newAuthority = new Authority(folder);
            Credential renewed = authority.forLoopback();
            mount(renewed.keyStore(StoreFormat.JKS), authority.trustStore(StoreFormat.PEM, newAuthority));
            Await.until("the new certificate", () -> shown().equals(renewed.certificate()));
            var newcomer = new HashMap<>(newAuthority.issue("CN=newcomer").clientProperties());
            newcomer.put(
                    "zookeeper.ssl.trustStore.location",
                    authority.trustStore(StoreFormat.JKS).toString());
            assertThat(Users.identities(SERVERS.own(Users.connect("localhost:" + securePort, newcomer))))
                    .containsExactly("x509:CN=newcomer");

            Files.writeString(folder.resolve("current/key.jks"), "cut short");
            server.awaitLog("The old keys and trust stay in force. ssl.keyStore.location");
            assertThat(shown()).isEqualTo(renewed.certificate());
        } finally {
            stop.set(true);
        }
        assertThat(load.get()).isPositive();
    }

    @Test
    void secretsAppearInNoListingFileOrLog() throws Exception {
        Path file = folder.resolve("redirected.txt");
        String shown = Launcher.shell(
                server,
                ("config:list; scr:info io.paddock.tls.service.TlsComponent > F; scr:list >> F;"
                                + " scr:info io.paddock.auth.sasl.SaslProvider | grep -i password >> F;"
                                + " inspect cap service >> F; inspect req service >> F")
                        .replace("> F", "> " + file));
        assertThat(Files.readString(file))
                .as(shown)
                .containsPattern("ssl.keyStore.password\\S* = \\(hidden\\)")
                .contains("SASLAuthenticationProvider.superPassword = (hidden)");
        assertThat(shown
                        + Files.readString(file)
                        + server.ask("conf")
                        + server.ask("envi")
                        + server.ask("mntr")
                        + server.log())
                .doesNotContain(StoreFormat.PASSWORD, SUPER_PASSWORD);
    }

    private static void mount(Path keys, Path trust) throws IOException {
        Path version = Files.createTempDirectory(folder, "version");
        Files.copy(keys, version.resolve("key.jks"));
        Files.copy(trust, version.resolve("trust.pem"));
        Files.move(Files.createSymbolicLink(folder.resolve("next"), version), folder.resolve("current"), ATOMIC_MOVE);
    }

    private static ZooKeeper connect(Credential user) throws IOException {
        return SERVERS.own(Users.connect("localhost:" + securePort, user.clientProperties()));
    }

    private static SSLSocket dial(SSLContext context) throws IOException {
        var socket = (SSLSocket) context.getSocketFactory().createSocket(Ports.LOOPBACK, securePort);
        socket.setSoTimeout((int) Await.PATIENCE.toMillis());
        return socket;
    }

    private static Certificate shown() throws Exception {
        try (SSLSocket socket = dial(ada.context())) {
            return socket.getSession().getPeerCertificates()[0];
        }
    }

    private static String ask(SSLContext context, String word) throws IOException {
        try (SSLSocket socket = dial(context)) {
            socket.getOutputStream().write(word.getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
