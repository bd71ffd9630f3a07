package io.paddock.server.lane;

import io.paddock.api.ErrorCode;
import io.paddock.api.Permission;
import io.paddock.internal.transport.Limit;
import io.paddock.internal.transport.Link;
import io.paddock.protocol.Encodable;
import io.paddock.protocol.Notification;
import io.paddock.protocol.OpCode;
import io.paddock.protocol.ReadDecoder;
import io.paddock.protocol.ReadRequest;
import io.paddock.protocol.Reply;
import io.paddock.protocol.WriteDecoder;
import io.paddock.server.acl.Credentials;
import io.paddock.server.acl.Login;
import io.paddock.server.acl.SchemePendingException;
import io.paddock.server.feed.Submission;
import io.paddock.server.limits.Holdings;
import io.paddock.server.status.ConnectionMeter;
import io.paddock.server.status.Tally;
import io.paddock.tree.Acl;
import io.paddock.tree.Session;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.Txn;
import io.paddock.wire.MalformedException;
import io.paddock.wire.Slice;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Answers one connection's requests in the order sent. A read is served when everything before it has been answered, from
 * the tree of that moment, so it sees the session's earlier writes and none of its later ones.
 */
final class Conversation {
    private static final Logger LOG = LoggerFactory.getLogger(Conversation.class);
    private static final long UNKNOWN_OP_ZXID = -1;

    /** How much larger than its bytes a decoded list of short paths is. */
    private static final int DECODED_GROWTH = 8;

    /** What a conversation needs of its connection. */
    interface Line {
        /** Asks for a turn at the end of the lane's round, in which writes are submitted and replies flushed. */
        void needsTurn();

        /** Closes once everything sent so far has gone out. */
        void hangUp(String reason);

        ConnectionMeter meter();
    }

    private final LaneTools tools;
    private final Line line;
    private final Outbox outbox;
    private final Login login;
    private final RequestQueue queue;
    private final Watches.Watcher watcher;

    private final Witness witness;
    private final Gate gate;
    private boolean begun;
    private boolean ended;
    private boolean ignoresInput;
    private boolean malformedLogged;
    /** As it was when this connection took it; null before then, and for a read-only client. */
    private @Nullable Session session;

    Conversation(LaneTools tools, Line line, Outbox outbox, RequestQueue queue, Holdings.Account account, Link link) {
        this.tools = tools;
        this.line = line;
        this.outbox = outbox;
        this.login =
                new Login(tools.schemes(), tools.context().clock(), tools.limiter(), link.peer(), link.identities());
        this.queue = queue;
        this.watcher = tools.watches().watcher(this::changed, account);
        this.witness = new Witness(tools, line, link.peer(), login);
        this.gate = new Gate(tools, line, login, link.isLocal(), reply -> send(reply, 0), this::advance);
    }

    /** Starts answering, after the handshake's reply. Without a session, the client may only read. */
    void begin(@Nullable Session taken) {
        session = taken;
        begun = true;
        advance();
    }

    /** Stops answering. The watches go later, in {@link #release}, because one of them may be firing now. */
    void end() {
        if (!ended && session != null) {
            tools.departed().add(session, tools.view().tree(), queue.writesUnderWay(), witness);
        }
        ended = true;
    }

    void release() {
        gate.close();
        queue.clear();
        watcher.removeAll();
    }

    Watches.Watcher watcher() {
        return watcher;
    }

    /** Identities are kept both encoded and decoded. */
    long heldBytes() {
        return 2L * login.identityBytes();
    }

    boolean isAuthenticating() {
        return gate.isBusy();
    }

    /** Takes a request, whose array is only lent. */
    void received(WireReader in, long arrivedNanos) {
        int xid = in.readInt();
        OpCode op = OpCode.of(in.readInt());
        if (ignoresInput) {
            return;
        }
        boolean admitted = op.authenticates() || gate.isOpen();
        // A client must be able to tell a slow write from a dead server, so pings overtake.
        if (begun && op == OpCode.PING && (admitted || gate.isBusy())) {
            answerHere(xid, op, in, arrivedNanos);
            return;
        }
        if (!admitted) {
            queue.add(Request.checkpoint(xid, arrivedNanos));
        }
        if (needsBarrier(op)) {
            queue.add(Request.barrier(arrivedNanos, login.identityBytes()));
        }
        if (begun && queue.isEmpty() && !op.isWrite() && !op.authenticates()) {
            answerHere(xid, op, in, arrivedNanos);
            return;
        }
        queue.add(new Request(
                xid, op, Slice.of(in.readRaw(in.remaining()).toArray()), arrivedNanos, false, login.identityBytes()));
        ignoresInput = op == OpCode.CLOSE_SESSION
                || op == OpCode.UNKNOWN
                || op == OpCode.CHECK
                || op == OpCode.DELETE_CONTAINER;
        advance();
    }

    private boolean needsBarrier(OpCode op) {
        boolean readOnly = begun && session == null;
        return tools.context().settings().linearizableReads() && !readOnly && op.readsTree() && !queue.hasNewWrite();
    }

    void submitUnsent(WireWriter submissions) {
        Submission.Writes writes = session == null ? null : queue.takeUnsent(session, login);
        if (writes != null) {
            writes.writeTo(submissions);
        }
    }

    void sendAgain() {
        queue.rewind();
    }

    /** Takes the outcome of this connection's oldest unanswered write. */
    void committed(Step step) {
        Request request = queue.removeFirst();
        if (!request.op().isWrite()) {
            throw new IllegalStateException("an outcome came for " + request.op() + " from " + line);
        }
        if (step.txn() instanceof Txn.Failed failed && failed.code() == ErrorCode.MARSHALLING_ERROR) {
            explainMalformed(request);
        }
        witness.saw(request, step);
        if (!request.barrier()) {
            send(WriteReplies.to(request, step), request.body().length());
            line.meter().answered(request.op(), request.xid(), request.arrivedNanos());
        }
        line.needsTurn();
        advance();
    }

    /** Answers from the front of the queue until a request has to wait. */
    void advance() {
        for (Request next = queue.first(); begun && !ended && next != null; next = queue.first()) {
            if (next.op().authenticates() ? !gate.passes(next) : next.op().isWrite() && session != null) {
                return;
            }
            queue.removeFirst();
            if (!next.op().authenticates()) {
                answerHere(next.xid(), next.op(), new WireReader(next.body()), next.arrivedNanos());
            }
        }
    }

    private void answerHere(int xid, OpCode op, WireReader body, long arrivedNanos) {
        long heldBytes = (long) DECODED_GROWTH * body.remaining();
        Encodable answer = answerTo(xid, op, body);
        send(answer, heldBytes);
        line.meter().answered(op, xid, arrivedNanos);
        switch (op) {
            case CLOSE_SESSION -> line.hangUp("it closed its read-only session");
            case UNKNOWN, CHECK, DELETE_CONTAINER -> {
                tools.warn(LOG, "Closing {}: it sent an opcode that is not for clients", line);
                line.hangUp("it sent a bad opcode");
            }
            default -> {}
        }
    }

    private Encodable answerTo(int xid, OpCode op, WireReader body) {
        Tree tree = tools.view().tree();
        return switch (op) {
            case PING, CLOSE_SESSION -> Reply.of(xid, tree.zxid(), ErrorCode.OK);
            case UNKNOWN, CHECK -> Reply.of(xid, UNKNOWN_OP_ZXID, ErrorCode.UNIMPLEMENTED);
            case DELETE_CONTAINER -> Encodable.NOTHING;
            default -> op.isWrite() ? Reply.of(xid, tree.zxid(), ErrorCode.NOT_READ_ONLY) : read(xid, op, body, tree);
        };
    }

    private Encodable read(int xid, OpCode op, WireReader body, Tree tree) {
        ReadRequest request;
        try {
            request = ReadDecoder.decode(op, body);
        } catch (MalformedException malformed) {
            logMalformed(op, malformed);
            return Reply.of(xid, tree.zxid(), ErrorCode.MARSHALLING_ERROR);
        }
        Encodable answer = Reads.answer(
                xid,
                request,
                tree,
                session == null ? Txn.NO_SESSION : session.id(),
                login.credentials(),
                watcher,
                tools.limiter().get(Limit.MULTI_READ_SIZE));
        if (request instanceof ReadRequest.GetChildren list) {
            answer = tools.wideLists().measured(answer, list.path(), line);
        }
        return watcher.takeRefusal() ? tooManyWatches(xid, request, tree) : answer;
    }

    private Encodable tooManyWatches(int xid, ReadRequest request, Tree tree) {
        // Clients ignore the reply to setWatches, and would wait for events that never come.
        if (request instanceof ReadRequest.SetWatches) {
            tools.limiter().refused(Limit.WATCHES, line, "it is closed");
            line.hangUp("it has too many watches");
            return Encodable.NOTHING;
        }
        tools.limiter().refused(Limit.WATCHES, line, "its request is refused");
        return Reply.of(xid, tree.zxid(), ErrorCode.QUOTA_EXCEEDED);
    }

    private void changed(Notification event, Acl acl) {
        if (ended) {
            return;
        }
        Credentials credentials = login.credentials();
        // A parent's path shares the array of its child's.
        int heldBytes = event.path().slice().array().length;
        try {
            if (!credentials.may(Permission.READ, acl, event.path())) {
                return;
            }
            tools.meter().count(Tally.of(event.type()));
            outbox.send(event, heldBytes);
        } catch (SchemePendingException pending) {
            outbox.send(
                    out -> {
                        if (credentials.may(Permission.READ, acl, event.path())) {
                            event.writeTo(out);
                        }
                    },
                    heldBytes);
        }
        line.needsTurn();
    }

    private void send(Encodable answer, long heldBytes) {
        line.needsTurn();
        outbox.send(answer, heldBytes);
    }

    /** The leader found the fault, but only this server knows the client. */
    private void explainMalformed(Request request) {
        try {
            WriteDecoder.decode(request.op(), new WireReader(request.body()));
        } catch (MalformedException malformed) {
            logMalformed(request.op(), malformed);
        }
    }

    private void logMalformed(OpCode op, MalformedException malformed) {
        if (!malformedLogged) {
            malformedLogged = true;
            tools.warn(
                    LOG,
                    "{} sent a malformed {} request: {}. Later ones from it are not logged",
                    line,
                    op,
                    malformed.getMessage());
        }
    }
}
