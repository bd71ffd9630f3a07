package io.paddock.benchmark.wire;

import static io.paddock.benchmark.wire.WrongReplyException.expect;

import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.function.Consumer;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** One connection with its session. One thread may send while another receives. */
public final class Session implements Closeable {

    private static final int NOTIFICATION_XID = -1;
    private static final int PASSWORD_BYTES = 16;
    private static final Script NO_SCRIPT = new Script((n, out) -> unscripted(), (n, in) -> unscripted());

    private final SocketChannel channel;
    private final int timeoutMillis;
    private @Nullable TlsChannel tls;
    private long id;
    private byte[] password = new byte[PASSWORD_BYTES];
    private Script script = NO_SCRIPT;
    private int scriptStart;
    private Consumer<WireReader> onEvent = event -> unscripted();

    private final WireWriter output = new WireWriter();
    private int flushedBytes;
    private int sent;

    private ByteBuffer input = ByteBuffer.allocate(512);
    private int answered;
    private long lastZxid;

    private Session(SocketChannel channel, Duration timeout) {
        timeoutMillis = (int) timeout.toMillis();
        this.channel = channel;
    }

    /** Connects and asks for a new session, or else for that of {@code earlier}. Next comes {@link #awaitSession}. */
    static Session dial(
            InetSocketAddress server, Duration timeout, @Nullable Session earlier, @Nullable SSLContext keys)
            throws IOException {
        var session = new Session(SocketChannel.open(server), timeout);
        if (earlier != null) {
            session.id = earlier.id;
            session.password = earlier.password;
            session.lastZxid = earlier.lastZxid;
        }
        try {
            session.sendHandshake(keys);
            return session;
        } catch (IOException e) {
            session.close();
            throw e;
        }
    }

    /** Reads the answer to the handshake; on failure, closes. */
    public Session awaitSession(Duration patience) throws IOException {
        try {
            channel.socket().setSoTimeout((int) patience.toMillis());
            var stream =
                    new DataInputStream(tls == null ? channel.socket().getInputStream() : Channels.newInputStream(tls));
            var reply = new WireReader(stream.readNBytes(stream.readInt()));
            expect("protocol version", 0, reply.readInt());
            expect("session timeout", timeoutMillis, reply.readInt());
            id = reply.readLong();
            password = reply.readBytes();
            channel.configureBlocking(false);
            return this;
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    /** Starts {@code next} from its beginning. Nothing may be in flight. */
    public void follow(Script next) {
        script = next;
        scriptStart = sent;
    }

    /** {@code listener} gets the body of each watch notification. */
    public void onEvent(Consumer<WireReader> listener) {
        onEvent = listener;
    }

    /** Queues the script's next request. */
    public void send() {
        int frame = output.beginLength();
        script.request().take(sent - scriptStart, output.writeInt(sent + 1));
        output.endLength(frame);
        sent++;
    }

    /** Sends what the socket takes, and says whether that was all. */
    public boolean flush() throws IOException {
        if (flushedBytes < output.size()) {
            flushedBytes += wire().write(ByteBuffer.wrap(output.array(), flushedBytes, output.size() - flushedBytes));
            if (flushedBytes < output.size()) {
                return false;
            }
            output.clear();
            flushedBytes = 0;
        }
        return tls == null || tls.flush();
    }

    /** Reads once, and checks each whole reply. */
    void receive() throws IOException {
        do {
            receiveSome();
        } while (tls != null && tls.hasUnread());
    }

    private void receiveSome() throws IOException {
        if (wire().read(input) < 0) {
            throw new EOFException("The server closed the connection");
        }
        boolean filled = !input.hasRemaining();
        input.flip();
        while (input.remaining() >= Integer.BYTES) {
            int length = input.getInt(input.position());
            int body = input.position() + Integer.BYTES;
            if (length > input.limit() - body) {
                break;
            }
            check(new WireReader(input.array(), body, length));
            input.position(body + length);
        }
        input = filled ? ByteBuffer.allocate(2 * input.capacity()).put(input) : input.compact();
    }

    int sent() {
        return sent;
    }

    int answered() {
        return answered;
    }

    SocketChannel channel() {
        return channel;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }

    private ByteChannel wire() {
        return tls == null ? channel : tls;
    }

    private void sendHandshake(@Nullable SSLContext keys) throws IOException {
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        tls = keys == null ? null : new TlsChannel(channel, keys);
        int frame = output.beginLength();
        output.writeInt(0).writeLong(lastZxid).writeInt(timeoutMillis).writeLong(id);
        output.writeBytes(password).writeBoolean(false).endLength(frame);
        flush();
    }

    private void check(WireReader reply) {
        int xid = reply.readInt();
        long zxid = reply.readLong();
        expect("error code", 0, reply.readInt());
        if (xid == NOTIFICATION_XID) {
            onEvent.accept(reply);
        } else {
            expect("xid", answered + 1, xid);
            lastZxid = Math.max(lastZxid, zxid);
            script.check().take(answered - scriptStart, reply);
            answered++;
        }
        expect("a surplus of bytes of", 0, reply.remaining());
    }

    private static void unscripted() {
        throw new WrongReplyException("No message was expected");
    }
}
