package io.paddock.quorum.net;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Waits a short while for a connection's greeting, and reports either that or why there is none. */
final class Handshake extends ByteToMessageDecoder {
    private static final int TIMEOUT_SECONDS = 3;
    private static final Set<Long> ZOOKEEPER_ELECTION = Set.of(-65_536L, -65_535L);
    private static final Set<Integer> ZOOKEEPER_LEARNER = Set.of(11, 16);

    private final BiConsumer<Channel, Greeting> greeted;
    private final Consumer<String> failed;
    private @Nullable Future<?> deadline;
    private boolean over;

    Handshake(BiConsumer<Channel, Greeting> greeted, Consumer<String> failed) {
        this.greeted = greeted;
        this.failed = failed;
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        deadline = context.executor()
                .schedule(() -> fail(context, "no greeting in " + TIMEOUT_SECONDS + " s"), TIMEOUT_SECONDS, SECONDS);
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        if (over) {
            in.skipBytes(in.readableBytes());
        } else if (in.readableBytes() >= Long.BYTES && in.getLong(in.readerIndex()) != Greeting.MAGIC) {
            long opening = in.getLong(in.readerIndex());
            boolean zooKeeper =
                    ZOOKEEPER_ELECTION.contains(opening) || ZOOKEEPER_LEARNER.contains((int) (opening >> 32));
            fail(
                    context,
                    zooKeeper
                            ? "it is a ZooKeeper server, and the two cannot share an ensemble"
                            : "it does not speak Paddock's peer protocol");
        } else if (in.readableBytes() >= Greeting.SIZE) {
            end();
            greeted.accept(context.channel(), Greeting.read(in));
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) throws Exception {
        super.channelInactive(context);
        fail(context, "it closed the connection without a greeting, as a ZooKeeper server or a proxy would");
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(context, Sockets.describe(cause));
    }

    private void fail(ChannelHandlerContext context, String reason) {
        if (end()) {
            failed.accept(reason);
        }
        Sockets.hangUp(context.channel());
    }

    /** Reports nothing from now on. Returns whether nothing has been reported yet. */
    boolean end() {
        boolean first = !over;
        over = true;
        if (deadline != null) {
            deadline.cancel(false);
        }
        return first;
    }
}
