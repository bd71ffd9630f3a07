package io.paddock.admin.http;

import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.QueryStringDecoder;
import io.paddock.api.Printable;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Peer;
import io.paddock.internal.LogLimiter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a whole request past the guard to its handler's threads, and turns whatever goes wrong into a status. */
record Dispatcher(Services services, SiteGuard guard, Function<String, Optional<Route>> routes, LogLimiter lines) {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    void dispatch(HttpRequest head, Peer peer, Reply reply) {
        if (head.decoderResult().isFailure()) {
            reply.fail(400, "The request is malformed, or its line or headers are too long");
            return;
        }
        String objection = guard.objectionTo(head);
        if (objection != null) {
            reply.fail(403, objection);
            return;
        }
        String path;
        Map<String, List<String>> parameters;
        try {
            var uri = new QueryStringDecoder(head.uri());
            path = uri.path();
            parameters = uri.parameters();
        } catch (IllegalArgumentException badEscape) {
            reply.fail(400, "The address has a % that two hexadecimal digits do not follow");
            return;
        }
        Route route = routes.apply(path).orElse(null);
        if (route == null) {
            reply.fail(404, "Nothing is served there. Try /metrics, /health/ready or, on the admin port, /commands");
            return;
        }
        var request = new Request(head, path.substring(route.prefix().length()), parameters, peer, services);
        try {
            route.workers().execute(() -> handle(route, request, reply));
        } catch (RejectedExecutionException full) {
            reply.fail(503, "Too many requests are waiting");
        }
    }

    private void handle(Route route, Request request, Reply reply) {
        try {
            if (reply.isWanted()) {
                reply.send(route.handler().handle(request));
            }
        } catch (AuthenticationException refused) {
            reply.fail(401, "The credentials were refused");
        } catch (UnavailableException absent) {
            reply.fail(503, String.valueOf(absent.getMessage()));
        } catch (Throwable broken) {
            // A plug-in may throw anything, and its client must not be left waiting.
            if (reply.isWanted()) {
                lines.log(LOG::warn, "The handler of {} failed", Printable.of(route.prefix() + request.path()), broken);
                reply.fail(500, "The request failed; the server's log says why");
            }
        }
    }
}
