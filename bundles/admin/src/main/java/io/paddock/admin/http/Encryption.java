package io.paddock.admin.http;

import io.paddock.internal.security.Tls;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How the admin port treats TLS.
 *
 * @param required whether plain text is refused
 * @param offered whether TLS is taken at all
 * @param keys empty while the server has none
 */
public record Encryption(
        boolean required, boolean offered, boolean needsClientCertificate, Supplier<Optional<Tls>> keys) {
    public static final Encryption NONE = new Encryption(false, false, false, Optional::empty);
}
