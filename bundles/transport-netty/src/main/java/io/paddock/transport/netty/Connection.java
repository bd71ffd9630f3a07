package io.paddock.transport.netty;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.channel.socket.DuplexChannel;
import io.paddock.api.acl.Peer;
import io.paddock.internal.transport.Limit;
import io.paddock.internal.transport.Link;
import io.paddock.internal.transport.Receiver;
import java.io.IOException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.IntSupplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client socket, from its first bytes to its close. Whatever the server's own calls cause is told to it later. */
final class Connection extends ChannelInboundHandlerAdapter implements Link, Framer.Sink {
    /** How long a closed link waits for the client to take the last reply. */
    private static final Duration LINGER = Duration.ofSeconds(2);

    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    private final Channel channel;
    private final Loop loop;
    private final Duration firstFrameTimeout;
    private final Opening opening = new Opening();
    private final Framer framer;
    private final Outbox outbox;

    private Peer peer;
    private @Nullable Receiver receiver;
    private @Nullable Question question;
    private @Nullable Future<?> deadline;
    private boolean framed;
    private boolean paused;
    private boolean inputEnded;
    private boolean outputEnded;
    private boolean closed;

    Connection(Channel channel, Peer peer, Loop loop, IntSupplier maxFrameBytes, Duration firstFrameTimeout) {
        this.channel = channel;
        this.peer = peer;
        this.loop = loop;
        this.firstFrameTimeout = firstFrameTimeout;
        framer = new Framer(this, loop.scratch(), maxFrameBytes);
        outbox = new Outbox(channel, () -> later(this::reportRoom));
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        loop.adopt(channel);
        setDeadline(firstFrameTimeout, () -> {
            loop.reached(Limit.HANDSHAKE_TIME);
            loop.lines()
                    .log(
                            LOG::info,
                            "Closed {}: no whole request within handshakeTimeout, which is {} ms",
                            client(),
                            firstFrameTimeout.toMillis());
            abort();
        });
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf input = (ByteBuf) message;
        loop.stir();
        try {
            if (!closed && receiver == null && question == null && opening.fill(input)) {
                open();
            }
            if (!closed && question != null && question.fill(input)) {
                ask(question);
            }
            if (!closed && receiver != null) {
                framer.feed(input);
                afterInput();
            }
        } finally {
            input.release();
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof ChannelInputShutdownEvent) {
            inputEnded = true;
            if (outputEnded) {
                closeSocket();
            } else {
                deliverHeld();
            }
        }
    }

    @Override
    public void channelInactive(ChannelHandlerContext context) {
        cancelDeadline();
        abort();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        fail(cause);
    }

    @Override
    public boolean wantsFrames() {
        return !paused && !closed;
    }

    @Override
    public boolean admits(int length) {
        return requireNonNull(receiver).admits(length);
    }

    @Override
    public void frame(byte[] bytes, int offset, int length) {
        if (!framed) {
            framed = true;
            cancelDeadline();
        }
        requireNonNull(receiver).frame(bytes, offset, length);
    }

    @Override
    public void badLength(int length, int limit) {
        if (!framed && Opening.looksLikeTls(length)) {
            refuse("it speaks TLS, and this port does not");
        } else if (length < 0) {
            refuse("a request has the negative length " + length);
        } else {
            loop.reached(Limit.REQUEST_SIZE);
            refuse("a request of %d bytes is over jute.maxbuffer, which is %d".formatted(length, limit));
        }
    }

    @Override
    public Peer peer() {
        return peer;
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        if (closed) {
            return;
        }
        try {
            outbox.write(bytes, offset, length);
        } catch (OutOfMemoryError noDirectMemory) {
            // It costs this connection, and not the lane that all the others share.
            fail(noDirectMemory);
        }
    }

    @Override
    public void flush() {
        outbox.flush();
    }

    @Override
    public boolean hasRoom() {
        return !closed && outbox.hasRoom();
    }

    @Override
    public long bufferedBytes() {
        return outbox.pinnedBytes() + (paused ? framer.heldBytes() : 0);
    }

    @Override
    public void pause() {
        paused = true;
    }

    @Override
    public void resume() {
        if (paused) {
            paused = false;
            if (framer.isHolding() || inputEnded) {
                later(this::deliverHeld);
            }
        }
    }

    @Override
    public void close() {
        closeWithin(LINGER);
    }

    @Override
    public void abort() {
        markClosed();
        outbox.discard();
        closeSocket();
    }

    private void open() {
        Optional<String> word = opening.word();
        if (word.isPresent()) {
            loop.word(word.get())
                    .ifPresentOrElse(
                            known -> question = new Question(known),
                            () -> refuse("\"%s\" is no four-letter word".formatted(word.get())));
        } else {
            receiver = loop.accept(this);
            framer.feed(opening.bytes());
        }
    }

    private void ask(Question whole) {
        cancelDeadline();
        // Tools end their output after the word, and the connection must stay until the answer comes.
        paused = true;
        var unused = whole.ask(peer).thenAccept(bytes -> later(() -> answer(bytes)));
    }

    /**
     * Netty takes a socket out of epoll once it waits for neither input nor room, and cannot wait on it again. So one whose
     * input has ended is registered anew, and the writing never lets go of it until the end.
     */
    private void answer(byte[] bytes) {
        channel.config().setWriteSpinCount(Integer.MAX_VALUE);
        Runnable send = () -> {
            write(bytes, 0, bytes.length);
            closeWithin(firstFrameTimeout);
        };
        if (inputEnded) {
            channel.deregister()
                    .addListener(out -> channel.eventLoop().register(channel).addListener(in -> send.run()));
        } else {
            send.run();
        }
    }

    /** TLS is up. It comes before any input. */
    void secured(List<X509Certificate> certificates) {
        peer = new Peer(peer.address(), true, certificates);
    }

    void refuse(String cause) {
        loop.lines().log(LOG::warn, "Closed {}: {}", client(), cause);
        close();
    }

    private void deliverHeld() {
        framer.deliverHeld();
        afterInput();
    }

    private void afterInput() {
        if (inputEnded && !paused) {
            close();
        } else {
            // A pause stops the reading only once there is input to hold, so most cost no system call.
            setReading(closed || !paused || !framer.isHolding());
        }
    }

    private void setReading(boolean reading) {
        // Once input has ended, epoll has dropped the socket, and asking to read would fail it.
        if (!inputEnded && channel.config().isAutoRead() != reading) {
            channel.config().setAutoRead(reading);
        }
    }

    private void reportRoom() {
        if (receiver != null && hasRoom()) {
            receiver.drained();
        }
    }

    /**
     * Closing a socket with unread input resets it, and the reset can overtake the last reply. So this ends the output
     * only, and discards input until the client ends that too.
     */
    private void closeWithin(Duration limit) {
        if (closed) {
            return;
        }
        markClosed();
        setDeadline(limit, this::closeSocket);
        setReading(true);
        outbox.finish().addListener(sent -> {
            outputEnded = true;
            if (inputEnded || !sent.isSuccess()) {
                closeSocket();
            } else {
                var unused = ((DuplexChannel) channel).shutdownOutput();
            }
        });
    }

    private void markClosed() {
        if (!closed) {
            closed = true;
            framer.close();
            loop.later(() -> {
                if (receiver != null) {
                    receiver.closed();
                }
            });
        }
    }

    private void closeSocket() {
        var unused = channel.close();
    }

    private void later(Runnable task) {
        loop.later(() -> {
            try {
                task.run();
            } catch (RuntimeException | Error e) {
                fail(e);
            }
        });
    }

    private void fail(Throwable cause) {
        // TLS wraps what it finds wrong with the input.
        if (cause instanceof IOException || cause.getCause() instanceof SSLException) {
            LOG.debug("Lost {}: {}", client(), cause.getMessage());
        } else {
            loop.lines().log(LOG::error, "Closed {}: the server failed while serving it", client(), cause);
        }
        abort();
    }

    private void setDeadline(Duration delay, Runnable action) {
        cancelDeadline();
        deadline = channel.eventLoop().schedule(action, delay.toMillis(), MILLISECONDS);
    }

    private void cancelDeadline() {
        if (deadline != null) {
            deadline.cancel(false);
            deadline = null;
        }
    }

    private String client() {
        return Listener.text(peer.address());
    }
}
