package io.paddock.simulator.client;

import static java.util.Objects.requireNonNull;

import io.paddock.api.ErrorCode;
import io.paddock.protocol.OpCode;
import io.paddock.simulator.ensemble.ClientSocket;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.ensemble.ServerProcess;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.Promise;
import io.paddock.simulator.world.World;
import io.paddock.tree.Session;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.ArrayDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The client's end of one connection. */
final class Line implements ClientSocket.Listener {
    private static final int EVENT_XID = -1;
    private static final int PING_XID = -2;
    private static final int SET_WATCHES_XID = -8;
    private static final int PASSWORD_BYTES = 16;

    private final Client client;
    private final Auditor auditor;
    private final World world;
    private final Host server;
    private final ServerProcess process;
    private final ClientSocket socket;
    private final @Nullable ClientSession resumed;
    private final long dialledAt;
    private final ArrayDeque<Call> calls = new ArrayDeque<>();
    private final ArrayDeque<Long> pingsSentAt = new ArrayDeque<>();

    /** Present once the handshake is answered. */
    private @Nullable ClientSession session;

    private long heardAt;
    private long sentAt;
    private long lastSureSerial;
    private int lastXid;
    private boolean leaving;
    private boolean severed;
    private boolean closed;

    Line(Client client, Host server, @Nullable ClientSession resumed) {
        this.client = client;
        this.auditor = client.auditor;
        this.world = client.world;
        this.server = server;
        this.process = server.process();
        this.resumed = resumed;
        this.dialledAt = world.now();
        this.heardAt = dialledAt;
        this.socket = process.accept(this);
        note(() -> "dials");
        transmit(new WireWriter()
                .writeInt(0)
                .writeLong(resumed == null ? 0 : resumed.seenZxid)
                .writeInt(client.timeoutMillis())
                .writeLong(resumed == null ? 0 : resumed.id)
                .writeBytes(resumed == null ? new byte[PASSWORD_BYTES] : resumed.password)
                .writeBoolean(false));
    }

    boolean isLive() {
        return session != null && !leaving && !hasTimedOut();
    }

    boolean resumes() {
        return resumed != null;
    }

    int unanswered() {
        return calls.size();
    }

    Call send(Request request) {
        int xid = request instanceof Request.SetWatches ? SET_WATCHES_XID : ++lastXid;
        var call = new Call(xid, request, world.now(), auditor.ensemble.ledger().last(), auditor.shownBy(server));
        note(() -> "sends " + call);
        calls.add(call);
        lastSureSerial = auditor.sent(requireNonNull(session), request, lastSureSerial);
        leaving = request.code() == OpCode.CLOSE_SESSION;
        var out = new WireWriter().writeInt(xid).writeInt(request.code().number());
        request.writeTo(out);
        transmit(out);
        return call;
    }

    void tick() {
        if (hasTimedOut()) {
            dropped(true);
        } else if (isLive() && world.now() - sentAt >= client.timeout() / 5) {
            pingsSentAt.add(world.now());
            transmit(new WireWriter(8).writeInt(PING_XID).writeInt(OpCode.PING.number()));
        }
    }

    void sever() {
        note(() -> "is cut off");
        severed = true;
        socket.sever();
    }

    void close() {
        note(() -> "disconnects");
        closed = true;
        socket.hangUp();
        calls.forEach(Call::lose);
    }

    @Override
    public void received(WireReader frame) {
        if (closed || hasTimedOut()) {
            return;
        }
        heardAt = world.now();
        if (session == null) {
            greeted(frame);
        } else {
            received(session, frame.readInt(), frame.readLong(), ErrorCode.of(frame.readInt()), frame);
        }
    }

    @Override
    public void closedByServer() {
        if (!closed) {
            dropped(hasTimedOut());
        }
    }

    private void greeted(WireReader reply) {
        reply.readInt();
        int timeoutMillis = reply.readInt();
        long id = reply.readLong();
        note(() -> timeoutMillis == 0 ? "is told that its session has expired" : "has session " + Session.describe(id));
        if (timeoutMillis == 0) {
            auditor.checkRefusal(requireNonNull(resumed, "a new session was refused"));
            client.forgetSession();
            return;
        }
        if (auditor.ensemble.ledger().tree().session(id) == null || (resumed != null && resumed.id != id)) {
            throw Promise.COMMITTED_REPLIES.broken(client + " was granted the session " + Session.describe(id)
                    + ", which is not its own or does not live");
        }
        session = resumed == null ? client.open(id, reply.readBytes()) : resumed;
        renewed(session, dialledAt);
        send(session.watches.reconnected(session.seenZxid));
    }

    private void received(ClientSession own, int xid, long zxid, ErrorCode code, WireReader body) {
        if (xid == EVENT_XID) {
            int type = body.readInt();
            body.readInt();
            var event = new WatchModel.Event(zxid, type, body.readString());
            note(() -> "gets " + event);
            world.reached(zxid < 0 ? Milestone.WATCH_CAUGHT_UP : Milestone.WATCH_FIRED);
            own.watches.received(event);
        } else if (xid == PING_XID) {
            note(() -> "gets a ping back");
            own.watches.replied(zxid);
            renewed(own, pingsSentAt.remove());
        } else {
            answered(
                    own,
                    xid,
                    new Answer(zxid, code, body.readRaw(body.remaining()).toArray()));
        }
    }

    private void answered(ClientSession own, int xid, Answer answer) {
        Call call = calls.poll();
        if (call == null || call.xid != xid) {
            throw Promise.SESSION_ORDER.broken(own + " got reply #" + xid + " while it waited for " + call);
        }
        note(() -> "gets " + answer + " for " + call);
        auditor.checkAnswer(own, server, call, answer);
        own.watches.replied(answer.zxid());
        own.watches.answered(call.request, answer);
        own.seenZxid = answer.zxid();
        renewed(own, call.sentAt);
        call.complete(answer);
        if (call.request instanceof Request.CloseSession) {
            client.forgetSession();
        }
    }

    private void renewed(ClientSession own, long askedAt) {
        own.renewedAt = Math.max(own.renewedAt, askedAt);
        own.renewedBy = server.id();
    }

    private void dropped(boolean silently) {
        if (session != null && !severed && !leaving) {
            auditor.checkDrop(session, process, dialledAt, silently);
        }
        client.disconnect();
    }

    private boolean hasTimedOut() {
        return world.now() - heardAt >= client.timeout() * (session == null ? 1 : 2) / 3;
    }

    private void transmit(WireWriter frame) {
        sentAt = world.now();
        socket.send(frame.toArray());
    }

    private void note(Supplier<String> what) {
        world.trace(() -> client + " at " + server + " " + what.get());
    }
}
