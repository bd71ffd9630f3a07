package io.paddock.admin.http;

import io.paddock.api.http.HttpHandler;
import java.util.concurrent.Executor;

/** Who serves the paths below {@code prefix}, and on which threads. */
public record Route(String prefix, HttpHandler handler, Executor workers) {
    public Route {
        prefix = withoutFinalSlash(prefix);
    }

    public static String withoutFinalSlash(String path) {
        return path.endsWith("/") ? path.substring(0, path.length() - 1) : path;
    }

    public boolean covers(String path) {
        return path.equals(prefix) || path.startsWith(prefix + "/");
    }
}
