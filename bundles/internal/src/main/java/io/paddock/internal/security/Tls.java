package io.paddock.internal.security;

import java.net.InetSocketAddress;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.stream.Stream;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.osgi.annotation.versioning.ProviderType;

/** TLS with the keys and trust in force. Ask anew for each connection, since they are renewed. */
@ProviderType
public interface Tls {
    /** The filter for the service that the {@code ssl.*} keys configure. It is there while they name a key store. */
    String FOR_CLIENTS = "(keys=ssl.)";

    /** The same for the {@code ssl.quorum.*} keys. */
    String FOR_PEERS = "(keys=ssl.quorum.)";

    /** The server's end of a connection from {@code caller}. */
    SSLEngine accept(InetSocketAddress caller);

    /** The client's end of a connection to {@code host}, which the certificate there must name. */
    SSLEngine dial(String host, int port);

    /** Runs an engine's delegated tasks. They sign, and may look up names and revocation lists. */
    Executor handshakes();

    /** Whether the trust store vouches for a caller that has proved to others that it owns {@code chain}. It may block. */
    boolean vouchesFor(List<X509Certificate> chain);

    /** The chain that the other end showed in a finished handshake, if any. */
    static List<X509Certificate> certificatesOf(SSLEngine engine) {
        try {
            return Stream.of(engine.getSession().getPeerCertificates())
                    .map(X509Certificate.class::cast)
                    .toList();
        } catch (SSLPeerUnverifiedException showedNone) {
            return List.of();
        }
    }
}
