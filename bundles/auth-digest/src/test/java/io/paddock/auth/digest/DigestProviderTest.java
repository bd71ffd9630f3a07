package io.paddock.auth.digest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.Permission;
import io.paddock.api.acl.Access;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import io.paddock.api.platform.InvalidSettingException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DigestProviderTest {
    private static final String U_P = "u:Jq7wMyA/w2Vd5WIDAKdu4OIIFEQ=";
    private static final Peer PEER = new Peer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
    private static final Access READ = new Access("/", Permission.READ, 0);

    private final DigestProvider provider = new DigestProvider(new DigestSettings(true, "SHA1", ""));

    @Test
    void onlyTheRightPasswordMatches() throws Exception {
        assertThat(provider.matches(login(provider, "u:p").get(0), U_P, READ)).isTrue();
        assertThat(provider.matches(login(provider, "u:q").get(0), U_P, READ)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "'',    :2jmj7l5rSw0yVb/vlWAYkK/YBwk=",
        "abc,   abc:qZk+NkcGgWq6PiVxeFDCbJzQ2J0=",
        "u:p:q, u:VIgTKUjc2iscZoJn2UUrdGNNgW4="
    })
    void oddCredentialsStillProveAnIdentity(String credentials, String id) throws Exception {
        assertThat(login(provider, credentials)).containsExactly(new Identity("digest", id));
    }

    @Test
    void bytesThatAreNotUtf8CountAsTheReplacementCharacter() throws Exception {
        assertThat(provider.authenticate(PEER, new byte[] {'u', ':', (byte) 0xff}))
                .isEqualTo(login(provider, "u:\ufffd"));
    }

    @ParameterizedTest
    @CsvSource({"u:h,true", ":h,true", "u:h:,true", "u,false", "u:,false", "'',false", "u:h:x,false", "u::h,false"})
    void anIdHasTwoParts(String id, boolean valid) {
        assertThat(provider.isValid(id)).isEqualTo(valid);
    }

    @Test
    void theSuperDigestAloneMakesASuperUser() throws Exception {
        var withSuper = new DigestProvider(new DigestSettings(true, "SHA1", U_P));
        assertThat(login(withSuper, "u:p")).containsExactly(Identity.SUPER, new Identity("digest", U_P));
        assertThat(login(withSuper, "u:q")).doesNotContain(Identity.SUPER);
        assertThat(login(provider, "")).doesNotContain(Identity.SUPER);
    }

    @Test
    void theHashCanBeChosen() throws Exception {
        assertThat(login(new DigestProvider(new DigestSettings(true, "SHA-256", "")), "abc"))
                .containsExactly(new Identity("digest", "abc:ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0="));
    }

    @Test
    void whenDisabledItGrantsNothing() {
        var disabled = new DigestProvider(new DigestSettings(false, "SHA1", U_P));
        assertThatThrownBy(() -> login(disabled, "u:p")).isInstanceOf(AuthenticationException.class);
        assertThat(disabled.isValid(U_P)).isFalse();
        assertThat(disabled.matches(new Identity("digest", U_P), U_P, READ)).isFalse();
    }

    @Test
    void theHashIsNotShown() {
        assertThat(provider.userName(new Identity("digest", U_P))).isEqualTo("u");
        assertThat(provider.redact(U_P)).isEqualTo("u:x");
    }

    @ParameterizedTest
    @CsvSource({"SHA0,'',digestAlg", "SHA1,secret,superDigest"})
    void unusableSettingsAreRefusedByKey(String algorithm, String superDigest, String key) {
        assertThatThrownBy(() -> new DigestSettings(true, algorithm, superDigest))
                .isInstanceOfSatisfying(
                        InvalidSettingException.class,
                        e -> assertThat(e.key()).isEqualTo("DigestAuthenticationProvider." + key));
    }

    private static List<Identity> login(DigestProvider provider, String credentials) throws AuthenticationException {
        return provider.authenticate(PEER, credentials.getBytes(UTF_8));
    }
}
