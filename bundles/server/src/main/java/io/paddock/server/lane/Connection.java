package io.paddock.server.lane;

import static java.util.Objects.requireNonNull;

import io.paddock.api.replication.Role;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.internal.admin.Sessions;
import io.paddock.internal.monitor.ConnectionStatus;
import io.paddock.internal.transport.Limit;
import io.paddock.internal.transport.Link;
import io.paddock.internal.transport.Receiver;
import io.paddock.protocol.Handshake;
import io.paddock.server.feed.Situation;
import io.paddock.server.limits.Holdings;
import io.paddock.server.status.ConnectionMeter;
import io.paddock.server.status.Tally;
import io.paddock.tree.Session;
import io.paddock.tree.Step;
import io.paddock.tree.Txn;
import io.paddock.wire.MalformedException;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One client's connection through its life: the handshake, the lease, back-pressure and the end. */
final class Connection implements Receiver, Conversation.Line {
    private static final Logger LOG = LoggerFactory.getLogger(Connection.class);

    private enum Phase {
        NEW,
        ASKING_LEADER,
        OPEN,
        READ_ONLY,
        HANGING_UP,
        CLOSED
    }

    private final ServerLane lane;
    private final LaneTools tools;
    private final Link link;
    private final Holdings.Account account;
    private final ConnectionMeter meter;
    private final RequestQueue queue;
    private final Outbox outbox;
    private final Throttle throttle;
    private final Conversation conversation;
    private final Silence silence = new Silence();
    private final long sinceMillis;

    private Phase phase = Phase.NEW;
    private @Nullable Admission admission;

    private long sessionId;
    private boolean hasTurn;

    Connection(ServerLane lane, LaneTools tools, Link link) {
        this.lane = lane;
        this.tools = tools;
        this.link = link;
        this.account = tools.holdings()
                .open(
                        link.peer().address(),
                        held -> dropFor(Limit.CONNECTION_MEMORY, "it is closed, as it holds " + held + " bytes"));
        this.meter = new ConnectionMeter(tools.meter(), link.peer().address());
        this.outbox = new Outbox(link, tools, account, meter);
        this.queue = new RequestQueue(tools.intake(), tools.limiter());
        this.throttle = new Throttle(this, tools, link, outbox, queue);
        this.conversation = new Conversation(tools, this, outbox, queue, account, link);
        this.sinceMillis = tools.context().clock().millis();
    }

    @Override
    public boolean admits(int length) {
        if (isEnding()) {
            link.pause();
            return false;
        }
        return throttle.admits(length);
    }

    @Override
    public void frame(byte[] bytes, int offset, int length) {
        lane.takeUpNews();
        if (isEnding()) {
            return;
        }
        needsTurn();
        silence.heard();
        meter.received(bytes, offset, length);
        var in = new WireReader(bytes, offset, length);
        try {
            if (phase == Phase.NEW) {
                greet(Handshake.read(in));
            } else {
                conversation.received(in, tools.meter().roundNanos());
            }
        } catch (MalformedException malformed) {
            tools.warn(
                    LOG,
                    "Closing {}: its {} is malformed: {}",
                    this,
                    phase == Phase.NEW ? "handshake" : "request header",
                    malformed.getMessage());
            hangUp("it sent a malformed frame");
        }
        throttle.afterFrame(length);
    }

    private void greet(Handshake handshake) {
        tools.meter().count(Tally.HANDSHAKES);
        tools.meter().count(Tally.RESUMES, handshake.sessionId() == 0 ? 0 : 1);
        Situation.Offer offer = tools.offer();
        String objection = Admission.objectionTo(handshake, offer, tools, this);
        if (objection != null) {
            tools.meter().count(Tally.TURNED_AWAY);
            abort(objection);
            return;
        }
        var asked = new Admission(handshake, tools.context(), this);
        admission = asked;
        if (offer == Situation.Offer.READ_ONLY) {
            phase = Phase.READ_ONLY;
            sessionId = asked.localSessionId();
            meter.admitted(sessionId);
            outbox.send(asked.grant(sessionId, true), 0);
            LOG.debug("{} opened a read-only session", this);
            conversation.begin(null);
        } else {
            phase = Phase.ASKING_LEADER;
            lane.awaitOutcome(asked, this);
        }
    }

    /** The leader has attached {@code session} to this connection. */
    void admitted(Session session) {
        sessionId = session.id();
        meter.admitted(sessionId);
        silence.countFor(tools.owned().timer(session), lane::readUpToNanos);
        phase = Phase.OPEN;
        needsTurn();
        outbox.send(requireNonNull(admission).grant(sessionId, false), 0);
        LOG.debug(
                "{} took its session, with a timeout of {} ms",
                this,
                session.attachment().timeoutMillis());
        conversation.begin(session);
    }

    void notAdmitted() {
        outbox.send(requireNonNull(admission).refusal(), 0);
        hangUp("its session has expired, or its password is wrong");
    }

    /** Takes a committed transaction of this connection's session. */
    void committed(Step step) {
        if (phase != Phase.OPEN) {
            return;
        }
        if (step.txn() instanceof Txn.Resumed) {
            abort("its session was resumed on another connection");
        } else if (step.txn() instanceof Txn.Closed closed && closed.why() != SessionEnd.CLOSED) {
            abort("its session has ended");
        } else {
            conversation.committed(step);
            if (step.txn() instanceof Txn.Closed) {
                hangUp("it closed its session");
            }
        }
    }

    /** Submits again whatever is unanswered, since the way to the leader is new. */
    void sendAgain(WireWriter submissions) {
        if (phase == Phase.ASKING_LEADER) {
            requireNonNull(admission).submission().writeTo(submissions);
        } else if (phase == Phase.OPEN) {
            conversation.sendAgain();
            needsTurn();
        }
    }

    /** Closes the connection if the server may no longer serve it. */
    void review(Situation.Offer offer, long nowNanos) {
        if (admission == null) {
            return;
        }
        if (phase == Phase.READ_ONLY) {
            if (offer != Situation.Offer.READ_ONLY) {
                abort("read-only mode has ended");
            } else if (admission.hasTimedOut(silence.sinceNanos(), nowNanos)) {
                abort("its read-only session expired");
            }
        } else if (offer == Situation.Offer.NOTHING && tools.view().situation().role() == Role.LEADER) {
            abort("this server leads, and leaderServes is off");
        } else if (phase == Phase.ASKING_LEADER
                && offer != Situation.Offer.SOON
                && offer != Situation.Offer.READ_WRITE) {
            abort("this server has no leader");
        } else {
            checkLease(nowNanos);
        }
    }

    private void checkLease(long nowNanos) {
        if (phase != Phase.READ_ONLY
                && admission != null
                && admission.lease().hasRunOut(tools.view().situation(), nowNanos)) {
            abort("this server has been out of touch with its leader for a third of the session's timeout");
        }
    }

    @Override
    public void needsTurn() {
        if (!hasTurn) {
            hasTurn = true;
            lane.giveTurn(this);
        }
    }

    /** Even a connection that has closed submits what it had read: a client may leave without waiting for replies. */
    void submitUnsent(WireWriter submissions) {
        conversation.submitUnsent(submissions);
    }

    /** The end of this connection's turn: the only place where anything reaches its socket. */
    void flush() {
        hasTurn = false;
        if (phase == Phase.CLOSED) {
            conversation.release();
            return;
        }
        outbox.drain();
        long now = tools.nowNanos();
        meter.flushed(now, tools.view().tree().zxid());
        if (phase != Phase.HANGING_UP) {
            noteActivity(now);
        }
        checkLease(now);
        Limit overflow = outbox.overflow();
        if (overflow != null) {
            dropFor(overflow, "it is closed");
        }
        if (phase == Phase.HANGING_UP) {
            finishHangingUp(now);
        }
        if (phase != Phase.CLOSED) {
            link.flush();
            outbox.flushed();
            throttle.endTurn();
            lane.setAttended(
                    this,
                    throttle.isPaused()
                            || link.bufferedBytes() > 0
                            || outbox.isBackedUp()
                            || conversation.isAuthenticating());
            measure();
        }
    }

    /** Brings the account up to date, which may close this connection or others. */
    void measure() {
        account.measured(link.bufferedBytes() + conversation.heldBytes());
    }

    void paused() {
        needsTurn();
        lane.paused(this);
    }

    /** The client's silence counts against it only while the server is listening, or waiting for the client to read. */
    private void noteActivity(long nowNanos) {
        if (throttle.isPaused() && (!outbox.isBackedUp() || outbox.waitsForProvider())) {
            silence.heard();
        }
        if (!silence.endTurn(nowNanos)) {
            abort("its session is expiring");
        }
    }

    private void finishHangingUp(long nowNanos) {
        if (!outbox.isBackedUp()) {
            link.close();
            finish();
        } else if (admission == null || admission.hasTimedOut(silence.sinceNanos(), nowNanos)) {
            abort("it did not read its last replies");
        }
    }

    /** Called at each tick while the connection waits for something that sends no signal. */
    void attend() {
        throttle.tick();
        conversation.advance();
        needsTurn();
    }

    private boolean isEnding() {
        return phase == Phase.HANGING_UP || phase == Phase.CLOSED;
    }

    @Override
    public void drained() {
        // A client that is reading is alive, even if its own backlog keeps its pings unread.
        if (throttle.isPaused()) {
            silence.heard();
        }
        needsTurn();
    }

    @Override
    public void closed() {
        if (phase != Phase.CLOSED) {
            LOG.debug("{} disconnected", this);
            finish();
        }
    }

    @Override
    public void hangUp(String reason) {
        if (!isEnding()) {
            LOG.debug("Closing {}: {}", this, reason);
            phase = Phase.HANGING_UP;
            silence.restart(tools.nowNanos());
            conversation.end();
            needsTurn();
        }
    }

    void dropFor(Limit limit, String consequence) {
        if (phase != Phase.CLOSED) {
            tools.limiter().refused(limit, this, consequence);
            abort("it has reached a limit");
        }
    }

    void abort(String reason) {
        if (phase != Phase.CLOSED) {
            LOG.debug("Dropping {}: {}", this, reason);
            tools.meter().count(Tally.DROPPED);
            link.abort();
            finish();
        }
    }

    private void finish() {
        phase = Phase.CLOSED;
        conversation.end();
        throttle.close();
        outbox.close();
        account.close();
        silence.connectionClosed(tools.nowNanos());
        lane.forget(this, admission, sessionId);
        needsTurn();
    }

    Sessions.Connected describe() {
        return new Sessions.Connected(link.peer().address(), sinceMillis, watchedPaths());
    }

    ConnectionStatus status() {
        return new ConnectionStatus(
                link.peer().address(),
                link.peer().secure(),
                sessionId,
                admission == null ? 0 : admission.timeoutMillis(),
                sinceMillis,
                throttle.isPaused(),
                queue.size(),
                meter.receivedCount(),
                meter.sentCount(),
                watchedPaths(),
                meter.last(),
                meter.latency());
    }

    @Override
    public ConnectionMeter meter() {
        return meter;
    }

    int waitingSyncs() {
        return queue.syncs();
    }

    int watchedPaths() {
        return conversation.watcher().pathCount();
    }

    Census.Watching watching() {
        return new Census.Watching(sessionId, conversation.watcher().describe());
    }

    @Override
    public String toString() {
        InetSocketAddress address = link.peer().address();
        return "client " + address.getHostString() + ":" + address.getPort()
                + (sessionId == 0 ? "" : " (session " + Session.describe(sessionId) + ")");
    }
}
