package io.paddock.quorum.net;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.paddock.quorum.zab.Message;
import io.paddock.quorum.zab.MessageCodec;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.List;
import java.util.function.Consumer;

/** A connection to a proven member. Each message has its length before it. */
final class Link extends ByteToMessageDecoder {
    private final Channel channel;
    private final Runnable receiving;
    private final Consumer<Message> received;
    private final Consumer<String> broken;
    private final WireWriter queued = new WireWriter(4096);
    private boolean faulty;
    private boolean closed;

    Link(Channel channel, Runnable receiving, Consumer<Message> received, Consumer<String> broken) {
        this.channel = channel;
        this.receiving = receiving;
        this.received = received;
        this.broken = broken;
    }

    void send(Message message) {
        int length = queued.beginLength();
        MessageCodec.write(queued, message);
        queued.endLength(length);
    }

    void flush() {
        if (queued.size() > 0) {
            ByteBuf bytes = channel.alloc().ioBuffer(queued.size()).writeBytes(queued.array(), 0, queued.size());
            queued.clear();
            Sockets.write(channel, bytes);
        }
    }

    /** Closes the connection, and reports nothing more. */
    void close() {
        closed = true;
        Sockets.hangUp(channel);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        while (!closed && !faulty && in.readableBytes() >= Integer.BYTES) {
            int length = in.getInt(in.readerIndex());
            if (length < 1) {
                throw new MalformedException("a message of " + length + " bytes");
            }
            if (in.readableBytes() - Integer.BYTES < length) {
                receiving.run();
                return;
            }
            byte[] message = new byte[length];
            in.skipBytes(Integer.BYTES).readBytes(message);
            received.accept(MessageCodec.read(new WireReader(message)));
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) throws Exception {
        super.channelInactive(context);
        fail("it closed the connection");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        // A write can fail inside the protocol's own call to flush, which must not be called back.
        context.executor().execute(() -> fail(Sockets.describe(cause)));
        faulty = true;
    }

    private void fail(String reason) {
        if (!closed) {
            close();
            broken.accept(reason);
        }
    }
}
