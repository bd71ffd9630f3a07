package io.paddock.server.viewer;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Peer;
import io.paddock.api.viewer.Viewer;
import io.paddock.internal.viewer.Viewers;
import io.paddock.protocol.AuthRequest;
import io.paddock.server.acl.Login;
import io.paddock.server.acl.Proof;
import io.paddock.server.acl.SchemePendingException;
import io.paddock.server.acl.Schemes;
import io.paddock.server.context.Context;
import io.paddock.tree.TreeSnapshot;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Signs viewers in the way that connections log in. */
public record TreeViewers(Context context, Supplier<TreeSnapshot> committed, Schemes schemes, Executor authWorkers)
        implements Viewers {
    private static final long TIME_LIMIT_SECONDS = 10;

    @Override
    public Viewer anonymous(Peer peer) {
        return viewerOf(loginOf(peer));
    }

    @Override
    public Viewer signIn(Peer peer, String scheme, byte[] credentials)
            throws AuthenticationException, InterruptedException {
        Login login = loginOf(peer);
        try {
            login.add(await(login.prove(new AuthRequest(scheme, credentials), authWorkers))
                    .identities());
        } catch (SchemePendingException pending) {
            throw new AuthenticationException("the provider is being replaced");
        }
        return viewerOf(login);
    }

    private static Proof await(CompletableFuture<Proof> proof) throws AuthenticationException, InterruptedException {
        try {
            return proof.get(TIME_LIMIT_SECONDS, SECONDS);
        } catch (ExecutionException refused) {
            throw (AuthenticationException) requireNonNull(refused.getCause());
        } catch (TimeoutException late) {
            throw new AuthenticationException("the provider took more than " + TIME_LIMIT_SECONDS + " s");
        } finally {
            proof.cancel(false);
        }
    }

    private Login loginOf(Peer peer) {
        return new Login(schemes, context.clock(), context.limiter(), peer, List.of());
    }

    private Viewer viewerOf(Login login) {
        Set<String> required = schemes.policy().required();
        return new TreeViewer(committed.get(), login.credentials(), required.isEmpty() || login.hasAnyOf(required));
    }
}
