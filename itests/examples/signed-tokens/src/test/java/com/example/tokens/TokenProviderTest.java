package com.example.tokens;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.Permission;
import io.paddock.api.acl.Access;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A provider is a plain object: its tests need no server. */
class TokenProviderTest {
    private static final long EXPIRY = System.currentTimeMillis() + 3_600_000;
    private static final Signer SIGNER = new Signer("a".repeat(32));
    private static final Signer OTHER_SIGNER = new Signer("b".repeat(32));
    private static final Token ADA = new Token("ada", List.of("ops", "dev"), EXPIRY);

    private final TokenProvider provider = new TokenProvider(SIGNER);

    @Test
    void aTokenStandsForItsUserAndGroupsAndNoOthers() throws Exception {
        Identity ada = logIn(SIGNER.sign(ADA)).get(0);

        assertThat(List.of("user:ada", "group:ops", "group:dev")).allMatch(id -> provider.matches(ada, id, at(0)));
        assertThat(List.of("user:ops", "group:ada", "group:op", "user:ad"))
                .noneMatch(id -> provider.matches(ada, id, at(0)));
    }

    @Test
    void aTokenStopsWorkingWhenItExpires() throws Exception {
        Identity ada = logIn(SIGNER.sign(ADA)).get(0);

        assertThat(provider.matches(ada, "user:ada", at(EXPIRY - 1))).isTrue();
        assertThat(provider.matches(ada, "user:ada", at(EXPIRY))).isFalse();
    }

    @Test
    void anExpiredTokenProvesNothingButIsNoError() throws Exception {
        assertThat(logIn(SIGNER.sign(new Token("ada", List.of(), 1)))).isEmpty();
    }

    @Test
    void aNewSecretRevokesTokensInUse() throws Exception {
        Identity ada = logIn(SIGNER.sign(ADA)).get(0);

        assertThat(new TokenProvider(OTHER_SIGNER).matches(ada, "user:ada", at(0)))
                .isFalse();
    }

    @Test
    void alteredAndForeignTokensAreRefused() {
        for (String token : List.of(SIGNER.sign(ADA).replace("dev", "root"), OTHER_SIGNER.sign(ADA), ADA.text(), "")) {
            assertThatThrownBy(() -> logIn(token)).isInstanceOf(AuthenticationException.class);
        }
    }

    @Test
    void aNameCannotSmuggleInAGroup() {
        assertThatThrownBy(() -> new Token("ada", List.of("ops,root"), EXPIRY)).hasMessageContaining("not a name");
    }

    @Test
    void anAclIdNamesAUserOrAGroup() {
        assertThat(List.of("user:ada", "group:ops")).allMatch(provider::isValid);
        assertThat(List.of("ada", "group:", "user:a:b", "role:ops")).noneMatch(provider::isValid);
    }

    private List<Identity> logIn(String token) throws AuthenticationException {
        var peer = new Peer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
        return provider.authenticate(peer, token.getBytes(UTF_8));
    }

    private static Access at(long timeMillis) {
        return new Access("/", Permission.READ, timeMillis);
    }
}
