package io.paddock.admin.http;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.http.DefaultHttpRequest;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import io.paddock.api.acl.Peer;
import io.paddock.api.http.HttpHandler;
import io.paddock.internal.security.Tls;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class RequestTest {
    @Test
    void aCertificateCountsOnlyIfTheTrustStoreForClientsVouchesForIt() throws GeneralSecurityException {
        var sender =
                new Peer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1), true, List.of(anyCertificate()));
        assertThat(seen(sender, Tls.FOR_CLIENTS, true)).isEqualTo(sender);
        assertThat(seen(sender, Tls.FOR_CLIENTS, false).certificates()).isEmpty();
        assertThat(seen(sender, Tls.FOR_PEERS, true).certificates()).isEmpty();
    }

    private static Peer seen(Peer sender, String keys, boolean vouches) {
        Object tls = Proxy.newProxyInstance(
                Tls.class.getClassLoader(), new Class<?>[] {Tls.class}, (proxy, method, arguments) -> vouches);
        var services = new Services() {
            @Override
            public <T> List<T> all(Class<T> type, @Nullable String filter) {
                return keys.equals(filter) ? List.of(type.cast(tls)) : List.of();
            }

            @Override
            public Map<String, Supplier<Optional<HttpHandler>>> handlers() {
                return Map.of();
            }
        };
        return new Request(
                        new DefaultHttpRequest(HttpVersion.HTTP_1_1, HttpMethod.GET, "/"),
                        "",
                        Map.of(),
                        sender,
                        services)
                .peer();
    }

    private static X509Certificate anyCertificate() throws GeneralSecurityException {
        var jvms = TrustManagerFactory.getInstance("PKIX");
        jvms.init((KeyStore) null);
        return ((X509TrustManager) jvms.getTrustManagers()[0]).getAcceptedIssuers()[0];
    }
}
