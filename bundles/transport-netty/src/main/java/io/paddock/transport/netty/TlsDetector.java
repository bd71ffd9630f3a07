package io.paddock.transport.netty;

import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.paddock.internal.security.Tls;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Puts TLS in front of a connection whose first byte asks for it, and then steps aside. */
final class TlsDetector extends ByteToMessageDecoder {
    /** It starts no four-letter word, and no length that a first frame could have. */
    private static final byte HANDSHAKE_RECORD = 0x16;

    private final Connection connection;
    private final Supplier<Optional<Tls>> keys;
    private final boolean allowsPlainText;

    TlsDetector(Connection connection, Supplier<Optional<Tls>> keys, boolean allowsPlainText) {
        this.connection = connection;
        this.keys = keys;
        this.allowsPlainText = allowsPlainText;
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        if (in.getByte(in.readerIndex()) == HANDSHAKE_RECORD) {
            keys.get()
                    .ifPresentOrElse(
                            tls -> TlsLayer.addAfter(context, tls, connection),
                            () -> connection.refuse("it speaks TLS, and the feature tls is not active"));
        } else if (!allowsPlainText) {
            connection.refuse("it speaks plain text, and secureClientPort takes only TLS");
        }
        context.pipeline().remove(this);
    }
}
