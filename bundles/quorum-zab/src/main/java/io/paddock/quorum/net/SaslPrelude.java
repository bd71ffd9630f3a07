package io.paddock.quorum.net;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.paddock.api.acl.AuthenticationException;
import io.paddock.internal.security.PeerAuthentication.Exchange;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A SASL exchange before the greeting. The ends take turns, the caller first. A turn is {@link #FIRST_BYTE}, a status
 * byte, two bytes of length and a token.
 */
final class SaslPrelude extends ByteToMessageDecoder {
    /** Neither a greeting nor TLS starts with it. */
    static final byte FIRST_BYTE = (byte) 0x8A;

    private static final int HEADER_BYTES = 4;
    private static final int MAX_TOKEN_BYTES = 0xFFFF;
    private static final byte GO_ON = 0;
    private static final byte ACCEPTED = 1;
    private static final byte REFUSED = 2;
    private static final byte[] NO_TOKEN = {};

    private final Supplier<Exchange> start;
    private final Executor workers;

    /** Null at the end that was called. */
    private final @Nullable Runnable greet;

    /** Touched only by workers, one after the other. */
    private @Nullable Exchange exchange;

    private boolean listening = true;

    private SaslPrelude(Supplier<Exchange> start, Executor workers, @Nullable Runnable greet) {
        this.start = start;
        this.workers = workers;
        this.greet = greet;
    }

    static void call(Channel channel, Supplier<Exchange> start, Executor workers, Runnable greet) {
        var prelude = new SaslPrelude(start, workers, greet);
        channel.pipeline().addBefore(channel.pipeline().context(Handshake.class).name(), null, prelude);
        prelude.take(channel.pipeline().context(prelude), GO_ON, NO_TOKEN);
    }

    static void answer(ChannelHandlerContext after, Supplier<Exchange> start, Executor workers) {
        after.pipeline().addAfter(after.name(), null, new SaslPrelude(start, workers, null));
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        int at = in.readerIndex();
        if (!listening || in.getByte(at) != FIRST_BYTE) {
            in.skipBytes(in.readableBytes());
            PeerSecurity.refuse(context.channel(), "it broke off the SASL exchange");
        } else if (in.readableBytes() >= HEADER_BYTES
                && in.readableBytes() >= HEADER_BYTES + in.getUnsignedShort(at + 2)) {
            byte status = in.skipBytes(1).readByte();
            byte[] token = new byte[in.readUnsignedShort()];
            in.readBytes(token);
            take(context, status, token);
        }
    }

    private void take(ChannelHandlerContext context, byte status, byte[] token) {
        listening = false;
        if (status == REFUSED) {
            PeerSecurity.refuse(context.channel(), "it refused this server's SASL login; its own log says why");
            return;
        }
        workers.execute(() -> {
            Runnable next = work(context, status, token);
            try {
                context.executor().execute(() -> {
                    if (context.channel().isActive()) {
                        next.run();
                    }
                });
            } catch (RejectedExecutionException stopped) {
                // The member has stopped, and the channel with it.
            }
        });
    }

    /** Runs off the loop, and returns what to do on it. */
    private Runnable work(ChannelHandlerContext context, byte status, byte[] token) {
        try {
            if (exchange == null) {
                exchange = start.get();
            }
            byte[] answer = exchange.isComplete() ? NO_TOKEN : exchange.answer(token);
            if (answer.length > MAX_TOKEN_BYTES) {
                throw new AuthenticationException("a token of " + answer.length + " bytes is too long");
            }
            boolean proved = exchange.isComplete();
            return () -> proceed(context, status, answer, proved);
        } catch (AuthenticationException | RuntimeException e) {
            return () -> {
                send(context, REFUSED, NO_TOKEN);
                PeerSecurity.refuse(context.channel(), "SASL failed: " + e.getMessage());
            };
        }
    }

    private void proceed(ChannelHandlerContext context, byte status, byte[] answer, boolean proved) {
        if (greet == null && proved) {
            context.pipeline().remove(this);
            send(context, ACCEPTED, answer);
        } else if (greet == null || status != ACCEPTED) {
            listening = true;
            send(context, GO_ON, answer);
        } else if (proved) {
            context.pipeline().remove(this);
            greet.run();
        } else {
            PeerSecurity.refuse(context.channel(), "it ended the SASL exchange before it had proved itself");
        }
    }

    private static void send(ChannelHandlerContext context, byte status, byte[] token) {
        Sockets.write(
                context.channel(),
                Unpooled.buffer()
                        .writeByte(FIRST_BYTE)
                        .writeByte(status)
                        .writeShort(token.length)
                        .writeBytes(token));
    }
}
