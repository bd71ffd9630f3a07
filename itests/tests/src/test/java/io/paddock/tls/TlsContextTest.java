package io.paddock.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import io.paddock.api.platform.InvalidSettingException;
import io.paddock.harness.Authority;
import io.paddock.harness.Credential;
import io.paddock.harness.StoreFormat;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The TLS library, with handshakes in memory. It is here because certificates come from the harness. */
class TlsContextTest {
    private static final InetSocketAddress CALLER = new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);

    private final Path folder;
    private final Authority authority;
    private final Map<String, String> server;
    private final Map<String, String> client;

    TlsContextTest(@TempDir Path folder) {
        this.folder = folder;
        authority = new Authority(folder);
        server = new HashMap<>(authority.forLoopback().settings("ssl.", StoreFormat.PEM));
        client = new HashMap<>(authority.issue("CN=ada").settings("ssl.", StoreFormat.PEM));
    }

    @ParameterizedTest
    @EnumSource
    void everyFormatServes(StoreFormat format) throws SSLException {
        server.putAll(authority.forLoopback().settings("ssl.", format));
        assertThat(connect("localhost").getPeerPrincipal().getName()).isEqualTo("CN=ada");
    }

    @Test
    void aPemFileServesHoweverItWasSaved() throws IOException {
        Path file = Path.of(server.get("ssl.keyStore.location"));
        Files.writeString(
                file, "\uFEFFBag Attributes\n" + Files.readString(file).replace("\n", " \r\n"));
        assertThat(connect("localhost").isValid()).isTrue();
    }

    @Test
    void anEncryptedPemKeyOpensWithThePasswordFile() throws Exception {
        Path file = Path.of(getClass().getResource("encrypted.pem").toURI());
        server.put("ssl.keyStore.location", file.toString());
        server.put("ssl.keyStore.password", "outranked");
        Path password = Files.writeString(folder.resolve("password"), "example\r\n");
        server.put("ssl.keyStore.passwordPath", password.toString());
        assertThat(serversSubject()).isEqualTo("CN=encrypted");
        Files.writeString(password, "another");
        assertRefused("ssl.keyStore.passwordPath", "does not open");
    }

    @Test
    void anRsaKeyMayBeInPkcs1() throws Exception {
        server.put(
                "ssl.keyStore.location",
                Path.of(getClass().getResource("pkcs1.pem").toURI()).toString());
        assertThat(serversSubject()).isEqualTo("CN=pkcs1");
    }

    @ParameterizedTest
    @CsvSource({
        "EC PRIVATE KEY,'',SEC 1 format,-topk8 -nocrypt -in FILE",
        "RSA PRIVATE KEY,'Proc-Type: 4,ENCRYPTED',traditional way,-topk8 -in FILE"
    })
    void aKeyThatJavaCannotReadIsRefusedWithTheCommandThatConvertsIt(
            String kind, String header, String cause, String options) throws IOException {
        Path file = Path.of(server.get("ssl.keyStore.location"));
        Files.writeString(
                file,
                Files.readString(file)
                        .replace("BEGIN PRIVATE KEY-----", "BEGIN " + kind + "-----\n" + header)
                        .replace("END PRIVATE KEY", "END " + kind));
        assertRefused("ssl.keyStore.location", cause);
        assertRefused("ssl.keyStore.location", "openssl pkcs8 " + options);
    }

    @ParameterizedTest
    @CsvSource({
        "keyStore.location,'',keyStore.location,is required",
        "trustStore.location,'',trustStore.location,is required",
        "keyStore.location,/nowhere.jks,keyStore.location,cannot be read",
        "keyStore.location,/key,keyStore.type,is needed",
        "keyStore.type,JKS,keyStore.location,not a usable JKS file",
        "keyStore.type,bcfks,keyStore.location,BCFKS not found",
        "clientAuth,maybe,clientAuth,must be one of",
        "protocol,TLSv9,protocol,this Java has",
        "enabledProtocols,'TLSv1.3, TLSv9',enabledProtocols,TLSv9",
        "ciphersuites,ROT13,ciphersuites,ROT13",
        "ciphersuites,TLS_ECDHE_RSA_WITH_AES_128_GCM_SHA256,keyStore.location,no handshake succeeds"
    })
    void aSettingThatCannotBeHonouredIsNamed(String key, String value, String blamed, String cause) {
        server.put("ssl." + key, value);
        assertRefused("ssl." + blamed, cause);
    }

    @ParameterizedTest
    @EnumSource(names = {"JKS", "PKCS12"})
    void aWrongPasswordIsNamedAndNotShown(StoreFormat format) {
        server.putAll(authority.forLoopback().settings("ssl.", format));
        server.put("ssl.keyStore.password", "hunter2");
        assertRefused("ssl.keyStore.password", "does not open");
        assertThatThrownBy(this::forServer).hasMessageNotContaining("hunter2");
        assertThat(TlsSettings.of("ssl.", server::get).toString()).doesNotContain("hunter2");
    }

    @Test
    void keysThatCannotServeAreRefused() throws IOException {
        showing(authority.issueUntil(Instant.now().minusSeconds(1), "CN=old"));
        assertRefused("ssl.keyStore.location", "is valid only from");
        showing(new Credential(
                authority,
                authority.forLoopback().key(),
                authority.forLoopback().certificate()));
        assertRefused("ssl.keyStore.location", "the key belongs to the certificate");
        Path cut = showing(authority.forLoopback());
        Files.writeString(cut, Files.readString(cut).replaceFirst("END CERTIFICATE-----\n$", ""));
        assertRefused("ssl.keyStore.location", "no END line");
        server.put("ssl.keyStore.location", server.get("ssl.trustStore.location"));
        assertRefused("ssl.keyStore.location", "no private key");
    }

    @ParameterizedTest
    @CsvSource({
        "zk1.example.com,ZK1.example.com.,true",
        "zk1.example.com,zk2.example.com,false",
        "*.example.com,zk1.example.com,true",
        "*.example.com,a.zk1.example.com,false",
        "*.example.com,example.com,false",
        "*.com,example.com,false",
        "zk1.example.com,common.example.com,false",
        "127.0.0.1,common.example.com,true",
        "127.0.0.1,127.0.0.1,true",
        "::1,0:0:0:0:0:0:0:1,true",
        "127.0.0.1,127.0.0.2,false",
        "localhost,127.0.0.1,false"
    })
    void aServersCertificateMustNameItsHost(String named, String dialled, boolean accepted) {
        showing(authority.issue("CN=common.example.com", named));
        if (!accepted) {
            assertThatThrownBy(() -> connect(dialled)).hasMessageContaining("not " + dialled);
            client.put("ssl.hostnameVerification", "false");
        }
        assertThatNoException().isThrownBy(() -> connect(dialled));
    }

    @Test
    void dnsMayLinkANameToAnAddressInTheCertificate() {
        showing(authority.issue("CN=server", "127.0.0.1"));
        assertThatThrownBy(() -> connect("localhost")).hasMessageContaining("not localhost");
        client.put("ssl.allowReverseDnsLookup", "true");
        assertThatNoException().isThrownBy(() -> connect("localhost"));
    }

    @Test
    void aClientsAddressIsCheckedOnRequest() {
        server.put("ssl.clientHostnameVerification", "true");
        assertThatThrownBy(() -> connect("localhost")).hasMessageContaining("is for [ada]");
        client.putAll(authority.forLoopback().settings("ssl.", StoreFormat.PEM));
        assertThatNoException().isThrownBy(() -> connect("localhost"));
    }

    @ParameterizedTest
    @CsvSource({"need,false", "WANT,true", "none,true"})
    void aClientWithoutACertificateIsAdmittedUnlessOneIsNeeded(String clientAuth, boolean admitted) {
        server.put("ssl.clientAuth", clientAuth);
        client.remove("ssl.keyStore.location");
        if (admitted) {
            assertThatNoException().isThrownBy(() -> connect("localhost"));
        } else {
            assertThatThrownBy(() -> connect("localhost")).isInstanceOf(SSLException.class);
        }
    }

    @Test
    void theSettingsChooseTheProtocolAndTheCipher() throws SSLException {
        assertThat(connect("localhost").getProtocol()).isEqualTo("TLSv1.3");
        server.put("ssl.protocol", "TLSv1.2");
        server.put("ssl.ciphersuites", "TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256,TLS_AES_128_GCM_SHA256");
        assertThat(connect("localhost").getCipherSuite()).isEqualTo("TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ssl.crl", "ssl.ocsp"})
    void aRevokedCertificateIsRefused(String key) throws IOException {
        HttpServer lists = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        authority.publishRevocationsAt(
                URI.create("http://127.0.0.1:" + lists.getAddress().getPort() + "/" + UUID.randomUUID()));
        Credential stolen = authority.issue("CN=stolen");
        byte[] list = authority.revoke(stolen);
        lists.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, list.length);
                exchange.getResponseBody().write(list);
            }
        });
        lists.start();
        try {
            server.put(key, "true");
            client.putAll(authority.issue("CN=sound").settings("ssl.", StoreFormat.PEM));
            assertThat(connect("localhost").isValid()).isTrue();
            client.putAll(stolen.settings("ssl.", StoreFormat.PEM));
            assertThatThrownBy(() -> connect("localhost")).hasMessageContaining("revoked");
        } finally {
            lists.stop(0);
        }
    }

    @Test
    void onlyTheTrustStoreVouchesForAChainThatWasShownElsewhere() throws IOException {
        var members = new Authority(Files.createDirectory(folder.resolve("members")));
        var ada = List.of(authority.issue("CN=ada").certificate());
        assertThat(forServer().vouchesFor(ada)).isTrue();
        assertThat(forServer().vouchesFor(List.of(members.issue("CN=ada").certificate())))
                .isFalse();
        server.putAll(Map.of("ssl.clientAuth", "none", "ssl.trustStore.location", ""));
        assertThat(forServer().vouchesFor(ada)).isFalse();
    }

    private Path showing(Credential credential) {
        Path file = credential.keyStore(StoreFormat.PEM);
        server.put("ssl.keyStore.location", file.toString());
        return file;
    }

    private TlsContext forServer() {
        return TlsContext.forServer(TlsSettings.of("ssl.", server::get));
    }

    private String serversSubject() {
        return forServer()
                .firstToExpire()
                .get("ssl.keyStore")
                .getSubjectX500Principal()
                .getName();
    }

    /** Returns the server's view of the session. */
    private SSLSession connect(String host) throws SSLException {
        SSLEngine accepting = forServer().accept(CALLER);
        Rehearsal.shakeHands(
                TlsContext.forClient(TlsSettings.of("ssl.", client::get)).dial(host, 1), accepting);
        return accepting.getSession();
    }

    private void assertRefused(String key, String cause) {
        assertThatThrownBy(this::forServer)
                .hasMessageContaining(cause)
                .isInstanceOfSatisfying(
                        InvalidSettingException.class,
                        refusal -> assertThat(refusal.key()).isEqualTo(key));
    }
}
