package io.paddock.quorum.net;

import static java.util.Objects.requireNonNull;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.paddock.api.Printable;
import io.paddock.internal.security.PeerAuthentication;
import io.paddock.internal.security.Tls;
import io.paddock.quorum.membership.Endpoint;
import java.security.cert.CertificateException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Puts TLS and SASL before a connection's greeting. While a service that the policy needs is missing, no link is made.
 * Any thread may change the policy and the services.
 */
public final class PeerSecurity {
    private static final Logger LOG = LoggerFactory.getLogger(PeerSecurity.class);
    private static final int PLAIN_GREETING_SECONDS = 3;

    /** A KDC or a revocation list may have to be asked first. */
    private static final int GUARDED_GREETING_SECONDS = 10;

    private final Set<Channel> withoutTls = ConcurrentHashMap.newKeySet();
    private final Set<Channel> withoutSasl = ConcurrentHashMap.newKeySet();
    private final Map<Endpoint, String> distrusted = new ConcurrentHashMap<>();
    private volatile PeerPolicy policy;
    private volatile @Nullable Tls tls;
    private volatile @Nullable PeerAuthentication sasl;

    public PeerSecurity(PeerPolicy policy) {
        this.policy = policy;
    }

    public synchronized void follow(PeerPolicy next) {
        if (!next.equals(policy)) {
            policy = next;
            dropWeakerLinks();
        }
    }

    public synchronized void useTls(Tls keys) {
        tls = keys;
        dropWeakerLinks();
    }

    public synchronized void useSasl(PeerAuthentication logins) {
        sasl = logins;
        dropWeakerLinks();
    }

    /** A successor may have come before a service goes, and then it stays. */
    public synchronized void dropTls(Tls keys) {
        if (keys.equals(tls)) {
            tls = null;
        }
    }

    public synchronized void dropSasl(PeerAuthentication logins) {
        if (logins.equals(sasl)) {
            sasl = null;
        }
    }

    /** They are dialled again at once, under the policy in force. */
    private void dropWeakerLinks() {
        if (policy.callsWithTls() && tls != null) {
            withoutTls.forEach(Sockets::hangUp);
        }
        if (policy.callsWithSasl() && sasl != null) {
            withoutSasl.forEach(Sockets::hangUp);
        }
    }

    int greetingSeconds() {
        return policy.equals(PeerPolicy.OPEN) ? PLAIN_GREETING_SECONDS : GUARDED_GREETING_SECONDS;
    }

    /** Runs {@code greet} once the greeting may be written. A failure reaches the channel's {@link Handshake}. */
    void call(Channel channel, Endpoint endpoint, Executor workers, Runnable greet) {
        track(channel);
        PeerPolicy current = policy;
        Tls keys = tls;
        PeerAuthentication logins = sasl;
        if ((current.callsWithTls() && keys == null) || (current.callsWithSasl() && logins == null)) {
            refuse(channel, "this server's settings need a feature, tls or sasl, that is not active");
            return;
        }
        if (current.callsWithTls()) {
            withoutTls.remove(channel);
            PeerTls.call(channel, requireNonNull(keys), endpoint)
                    .addListener(done -> noteTrust(endpoint, done.cause()));
        }
        if (current.callsWithSasl()) {
            withoutSasl.remove(channel);
            SaslPrelude.call(channel, () -> requireNonNull(logins).dial(endpoint.host()), workers, greet);
        } else {
            greet.run();
        }
    }

    /** The other end learns only that its certificate was refused, so this end has to say why. */
    private void noteTrust(Endpoint endpoint, @Nullable Throwable failure) {
        if (failure == null) {
            distrusted.remove(endpoint);
        } else if (failure.getCause() instanceof CertificateException refused) {
            String reason = Printable.of(String.valueOf(refused.getMessage()));
            if (!reason.equals(distrusted.put(endpoint, reason))) {
                LOG.warn("Refused the peer at {}: {}", endpoint, reason);
            }
        }
    }

    /** Call it before the {@link Handshake} is added. */
    void answer(Channel channel, Set<String> memberHosts, Executor workers) {
        track(channel);
        PeerPolicy current = policy;
        if (current.answersTls()) {
            channel.pipeline().addLast(new FirstByte((context, first) -> answerTls(context, first, current)));
        }
        if (current.answersSasl()) {
            channel.pipeline().addLast(new FirstByte((context, first) -> {
                PeerAuthentication logins = sasl;
                if (first == SaslPrelude.FIRST_BYTE && logins != null) {
                    withoutSasl.remove(channel);
                    SaslPrelude.answer(context, () -> logins.accept(memberHosts), workers);
                } else if (current.requiresSasl()) {
                    refuse(channel, "it has not authenticated, and quorum.auth.serverRequireSasl is true");
                }
            }));
        }
    }

    private void answerTls(ChannelHandlerContext context, byte first, PeerPolicy current) {
        Tls keys = tls;
        if (first == Handshake.TLS_FIRST_BYTE && keys != null) {
            withoutTls.remove(context.channel());
            PeerTls.answer(context, keys);
        } else if (current.requiresTls()) {
            refuse(
                    context.channel(),
                    keys == null ? "the feature tls is not active" : "it speaks plain text, and sslQuorum is true");
        }
    }

    /** Before the policy is read, so that no change of it can miss the channel. */
    private void track(Channel channel) {
        withoutTls.add(channel);
        withoutSasl.add(channel);
        channel.closeFuture().addListener(closed -> {
            withoutTls.remove(channel);
            withoutSasl.remove(channel);
        });
    }

    /** Ends the channel's {@link Handshake}, which then reports the reason and takes no greeting. */
    static void refuse(Channel channel, String reason) {
        Handshake handshake = channel.pipeline().get(Handshake.class);
        if (handshake != null) {
            handshake.fail(channel, Printable.of(reason));
        }
        Sockets.hangUp(channel);
    }

    /** Decides by the first byte what comes next in the pipeline, and steps aside. */
    private static final class FirstByte extends ByteToMessageDecoder {
        private final BiConsumer<ChannelHandlerContext, Byte> decision;

        FirstByte(BiConsumer<ChannelHandlerContext, Byte> decision) {
            this.decision = decision;
        }

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
            decision.accept(context, in.getByte(in.readerIndex()));
            context.pipeline().remove(this);
        }
    }
}
