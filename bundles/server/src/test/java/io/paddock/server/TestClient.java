package io.paddock.server;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.api.Permission;
import io.paddock.api.acl.Peer;
import io.paddock.internal.transport.Lane;
import io.paddock.internal.transport.Link;
import io.paddock.internal.transport.Receiver;
import io.paddock.protocol.CreateMode;
import io.paddock.protocol.Encodable;
import io.paddock.protocol.EventType;
import io.paddock.protocol.Fields;
import io.paddock.protocol.OpCode;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A connection that writes requests as bytes, and keeps what it hears as short lines of text. */
final class TestClient implements Link {
    private final Receiver receiver;
    private final WireWriter unflushed = new WireWriter();
    private final Deque<OpCode> asked = new ArrayDeque<>();
    private final List<String> heard = new ArrayList<>();

    long sessionId = -1;
    byte[] password;
    boolean closed;
    boolean paused;
    boolean full;
    long buffered;

    TestClient(Lane lane) {
        receiver = lane.accept(this);
    }

    TestClient handshake(int timeoutMillis, long id, byte[] secret, boolean readOnly) {
        deliver(new WireWriter()
                .writeInt(0)
                .writeLong(0)
                .writeInt(timeoutMillis)
                .writeLong(id)
                .writeBytes(secret)
                .writeBoolean(readOnly));
        return this;
    }

    TestClient create(String path, CreateMode mode) {
        return create(path, mode, "world", "anyone");
    }

    TestClient create(String path, CreateMode mode, String scheme, String id) {
        return send(mode == CreateMode.CONTAINER ? OpCode.CREATE_CONTAINER : OpCode.CREATE, out -> {
            Fields.writeAcl(out.writeString(path).writeString("0"), List.of(new AclEntry(Permission.ALL, scheme, id)));
            out.writeInt(List.of(CreateMode.values()).indexOf(mode));
        });
    }

    TestClient set(String path, String data) {
        return send(
                OpCode.SET_DATA, out -> out.writeString(path).writeString(data).writeInt(-1));
    }

    TestClient delete(String path) {
        return send(OpCode.DELETE, out -> out.writeString(path).writeInt(-1));
    }

    TestClient get(String path, boolean watch) {
        return send(OpCode.GET_DATA, out -> out.writeString(path).writeBoolean(watch));
    }

    TestClient addWatch(String path, boolean recursive) {
        return send(OpCode.ADD_WATCH, out -> out.writeString(path).writeInt(recursive ? 1 : 0));
    }

    TestClient auth(String scheme, String credentials) {
        return send(OpCode.AUTH, out -> out.writeInt(0).writeString(scheme).writeString(credentials));
    }

    TestClient ping() {
        deliver(new WireWriter().writeInt(-2).writeInt(OpCode.PING.number()));
        return this;
    }

    TestClient send(OpCode op, Encodable body) {
        asked.add(op);
        var out = new WireWriter().writeInt(1).writeInt(op.number());
        body.writeTo(out);
        deliver(out);
        return this;
    }

    /** What has arrived since the last call. */
    List<String> heard() {
        List<String> lines = List.copyOf(heard);
        heard.clear();
        return lines;
    }

    /** Says that a long request is coming, and returns whether it may. */
    boolean announce(int length) {
        return receiver.admits(length);
    }

    void readAgain() {
        full = false;
        receiver.drained();
    }

    void disconnect() {
        closed = true;
        receiver.closed();
    }

    private void deliver(WireWriter frame) {
        receiver.frame(frame.array(), 0, frame.size());
    }

    private void hear(WireReader in) {
        int xid = in.readInt();
        if (sessionId == -1) {
            in.readInt();
            sessionId = in.readLong();
            password = in.readBytes();
            return;
        }
        in.readLong();
        ErrorCode code = ErrorCode.of(in.readInt());
        if (xid == -1) {
            EventType type = List.of(EventType.values()).get(in.readInt() - 1);
            in.readInt();
            heard.add(type + " " + in.readString());
        } else if (xid == -2) {
            heard.add("pong");
        } else {
            OpCode op = asked.remove();
            heard.add(
                    code == ErrorCode.OK && (op == OpCode.GET_DATA || op == OpCode.CREATE)
                            ? in.readString()
                            : code.name());
        }
    }

    @Override
    public Peer peer() {
        return new Peer(new InetSocketAddress(InetAddress.getLoopbackAddress(), 1));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        unflushed.writeRaw(bytes, offset, length);
    }

    @Override
    public void flush() {
        var in = new WireReader(unflushed.toArray());
        unflushed.clear();
        while (!closed && in.hasRemaining()) {
            hear(new WireReader(in.readSlice()));
        }
    }

    @Override
    public boolean hasRoom() {
        return !full && !closed;
    }

    @Override
    public long bufferedBytes() {
        return buffered;
    }

    @Override
    public void pause() {
        paused = true;
    }

    @Override
    public void resume() {
        paused = false;
    }

    @Override
    public void close() {
        flush();
        closed = true;
    }

    @Override
    public void abort() {
        closed = true;
    }
}
