package io.paddock.auth.ip;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Permission;
import io.paddock.api.acl.Access;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IpProviderTest {
    private final IpProvider provider = new IpProvider();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "10.0.0.1",
                "010.0.0.1",
                "0.0.0.0/0",
                "10.0.0.1/32",
                "::",
                "::1/128",
                "2001:DB8::/32",
                "::ffff:a00:1/120"
            })
    void literalsAreValid(String id) {
        assertThat(provider.isValid(id)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "localhost",
                "a.b.c.d",
                "10.1",
                "10.0.0.256",
                "10.0.0.1.",
                "10.0.0.1/33",
                "10.0.0.1/-1",
                "10.0.0.1/",
                "10.0.0.1/8/8",
                "10.0.0.1:2181",
                " 10.0.0.1",
                "::1/129",
                "[::1]",
                "fe80::1%1",
                "1::2::3",
                "00001::",
                "::00000000a",
                "host:1"
            })
    void anythingElseIsNot(String id) {
        assertThat(provider.isValid(id)).isFalse();
    }

    @ParameterizedTest
    @CsvSource({
        "10.1.2.3,    10.1.2.3,        true",
        "10.1.2.3,    10.1.2.4,        false",
        "10.1.2.3,    10.1.9.9/16,     true",
        "10.1.2.3,    10.1.3.0/23,     true",
        "10.1.2.3,    10.1.3.0/24,     false",
        "10.1.130.3,  10.1.0.0/17,     false",
        "200.1.2.3,   0.0.0.0/0,       true",
        "10.1.2.3,    ::/0,            false",
        "10.1.2.3,    ::ffff:0:0/0,    false",
        "::1,         0.0.0.0/0,       false",
        "::1,         ::1,             true",
        "2001:db8::5, 2001:db8::/32,   true",
        "2001:db9::5, 2001:db8::/32,   false",
        "2001:db9::5, 2001:db8::/31,   true",
        "fe80::1%1,   fe80::/10,       true",
        "10.1.2.3,    not an address,  false"
    })
    void anEntryCoversItsNetwork(String client, String aclId, boolean covered) throws Exception {
        var peer = new Peer(new InetSocketAddress(InetAddress.getAllByName(client)[0], 1));
        Identity identity = provider.identify(peer).get(0);
        assertThat(provider.matches(identity, aclId, new Access("/", Permission.READ, 0)))
                .isEqualTo(covered);
    }

    @Test
    void anAddressIsNoUserAndCannotBeClaimed() {
        var peer = new Peer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
        assertThat(provider.aclIdOf(provider.identify(peer).get(0))).isEmpty();
        assertThat(provider.authenticate(peer, "10.0.0.1".getBytes(UTF_8))).isEmpty();
    }
}
