package io.paddock.server.lane;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Identity;
import io.paddock.protocol.AuthRequest;
import io.paddock.server.acl.Login;
import io.paddock.server.acl.SchemePendingException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** One auth packet, on its way through a provider that may be slow. */
final class Authentication {
    private static final long TIME_LIMIT_SECONDS = 10;

    private final AuthRequest request;
    private final Login login;
    private final LaneTools tools;
    private final Runnable whenDone;
    private final long startNanos;

    private @Nullable CompletableFuture<List<Identity>> result;

    /** {@code whenDone} runs on the lane. */
    Authentication(AuthRequest request, Login login, LaneTools tools, Runnable whenDone) {
        this.request = request;
        this.login = login;
        this.tools = tools;
        this.whenDone = whenDone;
        this.startNanos = tools.nowNanos();
    }

    String scheme() {
        return request.scheme();
    }

    /** Returns true once the login has gained the identities, and false if it is too soon to tell. */
    boolean poll() throws AuthenticationException {
        if (result == null) {
            try {
                result = login.authenticate(request, tools.authWorkers());
            } catch (SchemePendingException pending) {
                return false;
            }
            var unused = result.whenCompleteAsync((identities, failure) -> whenDone.run(), tools.loop());
        }
        if (!result.isDone() && tools.nowNanos() - startNanos >= SECONDS.toNanos(TIME_LIMIT_SECONDS)) {
            result.completeExceptionally(
                    new AuthenticationException("the provider took more than " + TIME_LIMIT_SECONDS + " s"));
        }
        if (!result.isDone()) {
            return false;
        }
        try {
            login.add(result.join());
            return true;
        } catch (CompletionException failure) {
            throw (AuthenticationException) requireNonNull(failure.getCause());
        }
    }
}
