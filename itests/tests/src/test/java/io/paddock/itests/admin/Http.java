package io.paddock.itests.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.paddock.harness.Await;
import io.paddock.harness.Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.List;
import java.util.Map;

/** An answer from a server's admin port. */
record Http(int status, Map<String, List<String>> headers, byte[] bytes) {
    private static final int PATIENCE_MILLIS = (int) Await.PATIENCE.toMillis();

    static Http get(Server server, String path) throws IOException {
        return get(server.adminUrl(path), null);
    }

    static Http get(Server server, String path, String authorization) throws IOException {
        return get(server.adminUrl(path), authorization);
    }

    static Http get(URI url, String authorization) throws IOException {
        var connection = (HttpURLConnection) url.toURL().openConnection(Proxy.NO_PROXY);
        if (authorization != null) {
            connection.setRequestProperty("Authorization", authorization);
        }
        return of(connection);
    }

    static Http of(HttpURLConnection connection) throws IOException {
        connection.setReadTimeout(PATIENCE_MILLIS);
        int status = connection.getResponseCode();
        try (InputStream body = status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
            return new Http(status, connection.getHeaderFields(), body.readAllBytes());
        }
    }

    String text() {
        return new String(bytes, UTF_8);
    }

    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(bytes);
    }
}
