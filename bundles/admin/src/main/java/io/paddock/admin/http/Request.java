package io.paddock.admin.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.netty.handler.codec.http.HttpMethod;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Peer;
import io.paddock.api.http.HttpRequest;
import io.paddock.api.viewer.Viewer;
import io.paddock.internal.security.Tls;
import io.paddock.internal.viewer.Viewers;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Netty's request, as a handler sees it. */
record Request(
        io.netty.handler.codec.http.HttpRequest head,
        String path,
        Map<String, List<String>> parameters,
        Peer sender,
        Services services)
        implements HttpRequest {
    @Override
    public String method() {
        return head.method().equals(HttpMethod.HEAD) ? "GET" : head.method().name();
    }

    @Override
    public Optional<String> parameter(String name) {
        return parameters.getOrDefault(name, List.of()).stream().findFirst();
    }

    @Override
    public Optional<String> header(String name) {
        return Optional.ofNullable(head.headers().get(name));
    }

    /** The port trusts the authorities of members, but only those of clients may give a ZooKeeper identity. */
    @Override
    public Peer peer() {
        boolean vouched = sender.certificates().isEmpty()
                || services.all(Tls.class, Tls.FOR_CLIENTS).stream()
                        .anyMatch(keys -> keys.vouchesFor(sender.certificates()));
        return vouched ? sender : new Peer(sender.address(), sender.secure(), List.of());
    }

    @Override
    public Viewer viewer() throws AuthenticationException, IOException, InterruptedException {
        Viewers viewers = services.get(Viewers.class);
        Optional<String> header = header("Authorization");
        if (header.isEmpty()) {
            return viewers.anonymous(peer());
        }
        String[] parts = header.get().split(" +", 2);
        // The codec made a character of each byte.
        return viewers.signIn(peer(), parts[0], parts.length < 2 ? new byte[0] : parts[1].getBytes(ISO_8859_1));
    }

    /** Without the headers, which may hold credentials. */
    @Override
    public String toString() {
        return method() + " " + path;
    }
}
