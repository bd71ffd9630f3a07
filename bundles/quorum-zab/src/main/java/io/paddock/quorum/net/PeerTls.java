package io.paddock.quorum.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.concurrent.Future;
import io.paddock.internal.security.Tls;
import io.paddock.quorum.membership.Endpoint;
import java.net.InetSocketAddress;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLException;

/** One link's TLS. Only this class needs Netty's TLS module, which comes with the feature {@code tls}. */
final class PeerTls extends SslHandler {
    private PeerTls(Channel channel, SSLEngine engine, Tls tls) {
        super(engine, tls.handshakes());
        // The wait for the greeting covers this too.
        setHandshakeTimeoutMillis(0);
        handshakeFuture().addListener(done -> {
            if (done.cause() instanceof SSLException refused) {
                PeerSecurity.refuse(channel, "the TLS handshake failed: " + refused.getMessage());
            }
        });
    }

    /** Returns the handshake's outcome. */
    static Future<Channel> call(Channel channel, Tls tls, Endpoint endpoint) {
        var handler = new PeerTls(channel, tls.dial(endpoint.host(), endpoint.port()), tls);
        channel.pipeline().addFirst(handler);
        return handler.handshakeFuture();
    }

    static void answer(ChannelHandlerContext after, Tls tls) {
        Channel channel = after.channel();
        SSLEngine engine = tls.accept((InetSocketAddress) channel.remoteAddress());
        channel.pipeline().addAfter(after.name(), null, new PeerTls(channel, engine, tls));
    }

    /** Sends the alert, if one is due, but does not wait for a peer that has stopped reading. */
    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) throws Exception {
        flush(context);
        var unused = context.close(promise);
    }
}
