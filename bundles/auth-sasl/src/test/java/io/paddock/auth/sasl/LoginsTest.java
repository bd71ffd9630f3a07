package io.paddock.auth.sasl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.platform.InvalidSettingException;
import io.paddock.internal.security.PeerAuthentication;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoginsTest {
    private static final String PEERS = """
            QuorumServer { any.Module required user_peer="right"; };
            QuorumLearner { any.Module required username="peer" password="%s"; };
            """;

    @TempDir
    Path folder;

    private final Map<String, Object> keys = new HashMap<>();

    @Test
    void peersWithTheRightPasswordProveThemselvesToEachOther() throws Exception {
        PeerLogins peers = peers("right");
        PeerAuthentication.Exchange caller = peers.dial("zk2");
        PeerAuthentication.Exchange called = peers.accept(Set.of());
        byte[] proofOfCalled = called.answer(caller.answer(called.answer(caller.answer(new byte[0]))));
        assertThat(called.isComplete()).isTrue();
        assertThat(caller.isComplete()).isFalse();
        caller.answer(proofOfCalled);
        assertThat(caller.isComplete()).isTrue();
    }

    @Test
    void aPeerWithTheWrongPasswordIsRefused() throws Exception {
        PeerLogins peers = peers("wrong");
        PeerAuthentication.Exchange caller = peers.dial("zk2");
        PeerAuthentication.Exchange called = peers.accept(Set.of());
        byte[] response = caller.answer(called.answer(caller.answer(new byte[0])));
        assertThatThrownBy(() -> called.answer(response)).isInstanceOf(AuthenticationException.class);
        assertThat(called.isComplete()).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "// nothing\r\n", "Client { M required; };"})
    void withoutAServerSectionClientsAreNotAskedForSasl(String file) throws IOException {
        assertThat(load(file).clients().start()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"\uFEFFServer {\r\n M required\r\n user_a=\"b\";\r\n};\r\n", "Server{M required user_a=b;};"})
    void aFileCountsHoweverItWasSaved(String file) throws IOException {
        assertThat(load(file).clients().start()).isPresent();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Server { M required user_a \"hunter2\"; };|Line 1",
                "Server { M required user_a=\"x\" hunter2; };|Line 1",
                "Server { M required user_a=\"${hunter2}\"; };|is not a JAAS file",
                "Server { M required password=\"hunter2\"; };|has neither",
                "Server { com.sun.security.auth.module.Krb5LoginModule required isInitiator=false useKeyTab=true"
                        + " storeKey=true keyTab=\"/nowhere\" principal=\"zookeeper/h@R\"; };|has no key for zookeeper/h@R"
            })
    void aBadFileIsRefusedWithoutQuotingIt(String file, String cause) {
        assertThatThrownBy(() -> load(file))
                .isInstanceOf(InvalidSettingException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource({"sessionRequireClientSASLAuth,Server", "quorum_auth_enableSasl,QuorumServer"})
    void aSettingThatNeedsASectionIsRefusedWithoutIt(String key, String section) {
        keys.put(key, true);
        assertThatThrownBy(() -> load("")).hasMessageContaining("a section called " + section);
    }

    @Test
    void anEntryMatchesItsUserTheUserSuperAndAnyoneIfItIsTheWildcard() throws IOException {
        keys.put("letAnySaslUserDoX", "everyone");
        ClientLogins clients = load("").clients();
        assertThat(clients.matches("ada", "ada")).isTrue();
        assertThat(clients.matches("super", "ada")).isTrue();
        assertThat(clients.matches("bob", "everyone")).isTrue();
        assertThat(clients.matches("bob", "ada")).isFalse();
        assertThat(clients.matches("bob", "super")).isFalse();
    }

    private PeerLogins peers(String password) throws IOException {
        keys.putAll(Map.of("quorum_auth_enableSasl", true, "quorum_auth_learnerRequireSasl", true));
        return load(PEERS.replace("%s", password)).peers();
    }

    private Logins load(String jaas) throws IOException {
        keys.put(
                "java_security_auth_login_config",
                Files.writeString(folder.resolve("jaas.conf"), jaas).toString());
        return Logins.load(SaslSettings.of((SaslConfig) Proxy.newProxyInstance(
                SaslConfig.class.getClassLoader(),
                new Class<?>[] {SaslConfig.class},
                (proxy, method, arguments) -> keys.getOrDefault(method.getName(), method.getDefaultValue()))));
    }
}
