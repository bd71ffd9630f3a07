package io.paddock.admin.http;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.ssl.SslHandler;
import io.paddock.api.acl.Peer;
import io.paddock.internal.LogLimiter;
import io.paddock.internal.security.Tls;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.net.ssl.SSLEngine;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells TLS from plain text by the first byte. Only this class needs Netty's TLS module, which the feature tls brings. */
final class TlsSwitch extends ByteToMessageDecoder {
    private static final Logger LOG = LoggerFactory.getLogger(TlsSwitch.class);
    private static final byte HANDSHAKE_RECORD = 0x16;

    private final Encryption encryption;
    private final LogLimiter lines;
    private final Consumer<Supplier<Peer>> whenSecure;

    TlsSwitch(Encryption encryption, LogLimiter lines, Consumer<Supplier<Peer>> whenSecure) {
        this.encryption = encryption;
        this.lines = lines;
        this.whenSecure = whenSecure;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf input, List<Object> out) {
        var address = (InetSocketAddress) context.channel().remoteAddress();
        boolean speaksTls = input.getByte(input.readerIndex()) == HANDSHAKE_RECORD;
        Optional<Tls> keys = encryption.keys().get();
        if (speaksTls && keys.isPresent()) {
            SSLEngine engine = keys.get().accept(address);
            engine.setNeedClientAuth(encryption.needsClientCertificate());
            whenSecure.accept(() -> new Peer(address, true, Tls.certificatesOf(engine)));
            context.pipeline()
                    .addAfter(
                            context.name(),
                            null,
                            new SslHandler(engine, keys.get().handshakes()));
        } else if (speaksTls || encryption.required()) {
            lines.log(
                    LOG::warn,
                    "Closed the HTTP client {}: {}",
                    address,
                    speaksTls
                            ? "it speaks TLS, which needs ssl.quorum.keyStore.location"
                            : "admin.forceHttps is set, and it speaks plain text");
            input.skipBytes(input.readableBytes());
            var unused = context.close();
            return;
        }
        context.pipeline().remove(this);
    }
}
