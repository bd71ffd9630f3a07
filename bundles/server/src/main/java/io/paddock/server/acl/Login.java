package io.paddock.server.acl;

import io.paddock.api.acl.AuthenticationException;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import io.paddock.internal.transport.Limit;
import io.paddock.protocol.AuthRequest;
import io.paddock.server.context.Clock;
import io.paddock.server.limits.Limiter;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** Gathers one connection's identities: those that its address gives it, and those that it proves. */
public final class Login {
    /** Identities travel with every write. */
    private static final int MAX_IDENTITY_BYTES = 64 << 10;

    private final Schemes schemes;
    private final Clock clock;
    private final Limiter limiter;
    private final Peer peer;

    private Credentials credentials;
    private @Nullable Object identifiedBy;
    private @Nullable SaslSteps sasl;

    public Login(Schemes schemes, Clock clock, Limiter limiter, Peer peer, List<Identity> vouched) {
        this.schemes = schemes;
        this.clock = clock;
        this.limiter = limiter;
        this.peer = peer;
        this.credentials = Credentials.of(schemes, clock, vouched);
    }

    /** The identities so far, with those that a provider added since the connection opened gives to its address. */
    public Credentials credentials() {
        Object version = schemes.version();
        if (version != identifiedBy) {
            identifiedBy = version;
            credentials = with(schemes.identify(peer));
        }
        return credentials;
    }

    /**
     * Has {@code workers} turn an auth packet into identities, for {@link #add}. The result fails with an
     * {@link AuthenticationException}.
     *
     * @throws SchemePendingException if the provider is being replaced
     */
    public CompletableFuture<Proof> prove(AuthRequest request, Executor workers) {
        Scheme scheme = schemes.find(request.scheme());
        byte[] offered = request.credentials();
        if (scheme == null || offered == null) {
            return Bulkhead.refusal(scheme == null ? "no provider has that scheme" : "the credentials are null");
        }
        return scheme.offLoop(() -> new Proof(List.copyOf(scheme.provider.authenticate(peer, offered)), null), workers);
    }

    /** The same for a SASL packet. Where SASL is not set up, it proves nothing and is no error. */
    public CompletableFuture<Proof> answerSasl(byte[] token, Executor workers) {
        if (sasl == null) {
            Scheme scheme = schemes.find(AuthPolicy.SASL);
            if (scheme == null) {
                return CompletableFuture.completedFuture(Proof.NOTHING);
            }
            sasl = new SaslSteps(scheme, peer);
        }
        return sasl.answer(token, workers);
    }

    /** The next SASL packet starts a new exchange. */
    public void endSasl() {
        sasl = null;
    }

    public boolean hasAnyOf(Set<String> wanted) {
        return credentials().hasAnyOf(wanted);
    }

    public void add(List<Identity> proved) throws AuthenticationException {
        Credentials grown = with(proved);
        long most = limiter.get(Limit.IDENTITIES);
        if (grown.identities().size() > most || grown.encoded().length() > MAX_IDENTITY_BYTES) {
            limiter.counts().add(Limit.IDENTITIES);
            throw new AuthenticationException("its identities would pass maxIdentities, which is " + most + ", or "
                    + MAX_IDENTITY_BYTES + " bytes");
        }
        credentials = grown;
    }

    public int identityCount() {
        return credentials.identities().size();
    }

    /** The size of the identities on their way to the leader. */
    public int identityBytes() {
        return credentials.encoded().length();
    }

    private Credentials with(List<Identity> more) {
        Set<Identity> all = new LinkedHashSet<>(credentials.identities());
        all.addAll(more);
        return Credentials.of(schemes, clock, all);
    }
}
