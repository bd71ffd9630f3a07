package io.paddock.config;

import static io.paddock.config.FakeComponents.key;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.config.routing.Layer;
import io.paddock.internal.platform.ChangeRefusedException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LeftoversTest {
    private static final List<Key> DECLARED =
            List.of(key("tickTime", "Integer", "3000"), key("server.", "String", null));

    @ParameterizedTest
    @CsvSource({
        "tickTme,tickTime",
        "TICKTIME,tickTime",
        "zookeeper.tickTime,tickTime",
        "sever.2,server.2",
        "maxClientCnxn,maxClientCnxns"
    })
    void anUnknownKeyGetsTheNearestKnownOneAndItsValueIsNotShown(String written, String meant) {
        assertThat(review(written + "=hunter2"))
                .containsExactly("zoo.cfg: unknown setting " + written + " is ignored. Did you mean " + meant + "?");
    }

    @Test
    void whatRealFilesCarryPassesInSilence() {
        assertThat(review("""
                globalOutstandingLimit=1000
                preAllocSize=65536
                nio.numWorkerThreads=0
                fips-mode=false
                felix.fileinstall.filename=file:/karaf/etc/paddock.cfg
                admin.enableServer=false
                admin.serverPort=8080
                ssl.keyStore.password=secret
                sslQuorum=false
                serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory
                authProvider.1=org.apache.zookeeper.server.auth.SASLAuthenticationProvider
                """)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"ssl.keyStore.location=key.jks,has no effect", "skipACL=yes,has no effect", "forceSync=no,has no effect"
    })
    void whatIsAskedForAndMissingIsAWarning(String line, String warning) {
        assertThat(review(line)).singleElement().asString().contains(warning);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sessionRequireClientSASLAuth=true",
                "enforce.auth.enabled=TRUE",
                "sslQuorum=true",
                "sslQuorum=ture",
                "quorum.auth.serverRequireSasl=true",
                "quorum.auth.learnerRequireSasl=true",
                "serverCnxnFactory=com.example.Guarded"
            })
    void protectionThatIsAskedForAndMissingIsRefused(String line) {
        assertThatThrownBy(() -> review(line))
                .isInstanceOf(ChangeRefusedException.class)
                .hasMessageStartingWith("zoo.cfg: " + line + ": ");
    }

    @Test
    void protectionThatABundleDeclaresIsItsBusiness() {
        assertThat(Leftovers.review(values("sslQuorum=true"), List.of(key("sslQuorum", "Boolean", "false"))))
                .isEmpty();
    }

    @Test
    void aKeyCannotForgeALogLine() {
        assertThat(review("a\\nERROR=1")).singleElement().asString().doesNotContain("\n");
    }

    @Test
    void aForeignProviderIsRefusedWithAPointerToTheGuide() {
        assertThatThrownBy(() -> review("authProvider.2=com.example.Tokens")).hasMessageContaining("docs/plugins.md");
    }

    @Test
    void aMisspeltTlsKeyIsRefusedWithoutShowingItsSecret() {
        List<Key> tls = List.of(key("ssl.keyStore.location", "String", ""), key("ssl.keyStore.password", "String", ""));
        assertThatThrownBy(() -> Leftovers.review(values("ssl.keystore.password=hunter2"), tls))
                .hasMessageContaining("ssl.keyStore.password")
                .hasMessageNotContaining("hunter2");
    }

    private static List<String> review(String text) {
        return Leftovers.review(values(text), DECLARED);
    }

    private static Map<String, Value> values(String text) {
        return Value.merge(List.of(Layer.parse("zoo.cfg", text)));
    }
}
