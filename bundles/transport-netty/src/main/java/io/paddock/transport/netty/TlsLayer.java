package io.paddock.transport.netty;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPromise;
import io.netty.handler.ssl.SslHandler;
import io.paddock.api.Printable;
import io.paddock.internal.security.Tls;
import javax.net.ssl.SSLException;

/** One connection's TLS. Only this class needs Netty's TLS module, which comes with the feature {@code tls}. */
final class TlsLayer extends SslHandler {
    private TlsLayer(Tls tls, Connection connection) {
        super(tls.accept(connection.peer().address()), tls.handshakes());
        // The connection's own deadline covers the handshake too.
        setHandshakeTimeoutMillis(0);
        handshakeFuture().addListener(done -> {
            if (done.isSuccess()) {
                connection.secured(Tls.certificatesOf(engine()));
            } else if (done.cause() instanceof SSLException refused) {
                connection.refuse("its TLS handshake failed: " + Printable.of(String.valueOf(refused.getMessage())));
            }
        });
    }

    static void addAfter(ChannelHandlerContext context, Tls tls, Connection connection) {
        context.pipeline().addAfter(context.name(), null, new TlsLayer(tls, connection));
    }

    /** Follows the end of the output with TLS's own notice of it, without which a client must assume a cut. */
    @Override
    @SuppressWarnings("ReferenceEquality") // Every empty buffer is equal to it.
    public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) throws Exception {
        if (message != Outbox.END) {
            super.write(context, message, promise);
            return;
        }
        ChannelPromise written = context.newPromise();
        written.addListener(done -> {
            var unused = done.isSuccess() ? closeOutbound(promise) : promise.setFailure(done.cause());
        });
        super.write(context, message, written);
    }

    /** The connection has already waited for as long as it means to. */
    @Override
    public void close(ChannelHandlerContext context, ChannelPromise promise) {
        var unused = context.close(promise);
    }
}
