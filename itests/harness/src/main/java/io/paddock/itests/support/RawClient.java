package io.paddock.itests.support;

import io.paddock.harness.Await;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A client connection that sends exactly what it is told to, and never pings or reconnects. */
public final class RawClient implements Closeable {
    public static final int EVENT_XID = -1;
    public static final int PING_XID = -2;

    private final Socket socket;
    private final DataInputStream in;
    private int lastXid;

    /** A handshake. Clients before 3.4.0, and some libraries since, have no read-only flag. */
    public record Hello(
            long lastZxid,
            int timeoutMillis,
            long sessionId,
            byte[] password,
            @Nullable Boolean readOnly) {
        public static Hello fresh(int timeoutMillis) {
            return new Hello(0, timeoutMillis, 0, new byte[16], false);
        }

        public Hello withReadOnly(@Nullable Boolean flagOrNull) {
            return new Hello(lastZxid, timeoutMillis, sessionId, password, flagOrNull);
        }

        public Hello withPassword(byte[] other) {
            return new Hello(lastZxid, timeoutMillis, sessionId, other, readOnly);
        }

        public Hello havingSeen(long zxid) {
            return new Hello(zxid, timeoutMillis, sessionId, password, readOnly);
        }
    }

    /** The answer to a handshake. */
    public record Welcome(
            int version,
            int timeoutMillis,
            long sessionId,
            byte[] password,
            @Nullable Boolean readOnly) {
        public boolean expired() {
            return timeoutMillis <= 0;
        }

        public Hello resume() {
            return resume(timeoutMillis);
        }

        public Hello resume(int newTimeoutMillis) {
            return new Hello(0, newTimeoutMillis, sessionId, password, false);
        }
    }

    /** A reply or an event. */
    public record Reply(int xid, long zxid, int error, byte[] body) {
        public WireReader reader() {
            return new WireReader(body);
        }
    }

    public RawClient(InetSocketAddress address) throws IOException {
        this(new Socket(), address);
    }

    /** {@code socket} is not yet connected, and may speak TLS. */
    public RawClient(Socket socket, InetSocketAddress address) throws IOException {
        this.socket = socket;
        socket.connect(address);
        socket.setTcpNoDelay(true);
        socket.setSoTimeout((int) Await.PATIENCE.toMillis());
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
    }

    public int localPort() {
        return socket.getLocalPort();
    }

    /** Opens a session that will outlast the test. */
    public RawClient withSession() throws IOException {
        open(Hello.fresh(Integer.MAX_VALUE));
        return this;
    }

    /** Sends a handshake that must be answered. */
    public Welcome open(Hello hello) throws IOException {
        return greet(hello).orElseThrow(() -> new EOFException("The server closed the connection"));
    }

    /** Empty if the server closes the connection instead of answering. */
    public Optional<Welcome> greet(Hello hello) throws IOException {
        var out = new WireWriter();
        int frame = out.beginLength();
        out.writeInt(0).writeLong(hello.lastZxid).writeInt(hello.timeoutMillis);
        out.writeLong(hello.sessionId).writeBytes(hello.password);
        if (hello.readOnly != null) {
            out.writeBoolean(hello.readOnly);
        }
        out.endLength(frame);
        sendBytes(out.toArray());
        return readFrame()
                .map(reply -> new Welcome(
                        reply.readInt(),
                        reply.readInt(),
                        reply.readLong(),
                        reply.readBytes(),
                        reply.hasRemaining() ? reply.readBoolean() : null));
    }

    /** Sends the requests in one write, and returns their xids. */
    public List<Integer> send(List<Request> requests) throws IOException {
        var out = new WireWriter();
        var xids = new ArrayList<Integer>();
        for (Request request : requests) {
            int xid = xidFor(request.opcode());
            byte[] body = request.body();
            int frame = out.beginLength();
            out.writeInt(xid).writeInt(request.opcode().code).writeRaw(body, 0, body.length);
            out.endLength(frame);
            xids.add(xid);
        }
        sendBytes(out.toArray());
        return xids;
    }

    private int xidFor(Opcode opcode) {
        return switch (opcode) {
            case PING -> PING_XID;
            case AUTH -> -4;
            case SET_WATCHES, SET_WATCHES2 -> -8;
            default -> ++lastXid;
        };
    }

    /** A connection that the server has closed takes anything: the next read tells. */
    public void sendBytes(byte[] bytes) throws IOException {
        try {
            socket.getOutputStream().write(bytes);
        } catch (SocketException reset) {
            // Replies that came before the reset may still be read.
        }
    }

    /** The next reply or event; empty once the server has closed the connection. */
    public Optional<Reply> receive() throws IOException {
        return readFrame()
                .map(frame -> new Reply(
                        frame.readInt(),
                        frame.readLong(),
                        frame.readInt(),
                        frame.readRaw(frame.remaining()).toArray()));
    }

    /** Sends a request and returns whatever comes next; empty if the connection closes. */
    public Optional<Reply> attempt(Request request) throws IOException {
        send(List.of(request));
        return receive();
    }

    /** Sends a request that must succeed. */
    public Reply call(Request request) throws IOException {
        return callAll(List.of(request)).get(0);
    }

    /** Pipelines requests that must all succeed, in order. */
    public List<Reply> callAll(List<Request> requests) throws IOException {
        var replies = new ArrayList<Reply>();
        for (int xid : send(requests)) {
            Reply reply = receive().orElseThrow(() -> new EOFException("The server closed the connection"));
            if (reply.xid != xid || reply.error != 0) {
                throw new AssertionError(requests.get(replies.size()) + " with xid " + xid + " got " + reply);
            }
            replies.add(reply);
        }
        return replies;
    }

    private Optional<WireReader> readFrame() throws IOException {
        try {
            byte[] frame = new byte[in.readInt()];
            in.readFully(frame);
            return Optional.of(new WireReader(frame));
        } catch (EOFException | SocketException closed) {
            return Optional.empty();
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
