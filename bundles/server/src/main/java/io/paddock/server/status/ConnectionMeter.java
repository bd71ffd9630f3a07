package io.paddock.server.status;

import io.paddock.internal.monitor.ConnectionStatus;
import io.paddock.protocol.OpCode;
import io.paddock.wire.Slice;
import java.net.InetSocketAddress;

/**
 * Counts for one connection, and passes the counts on to its lane's meter. Requests that arrived in one round and are
 * answered in one round took the same time, so they are timed together.
 */
public final class ConnectionMeter {
    /** Stands in for an opcode. */
    private static final int HANDSHAKE = -10;

    private static final int NOTHING = 0;

    private final TrafficMeter lane;
    private final InetSocketAddress address;
    private long sessionId;
    private long received;
    private long sent;
    private int lastOp = NOTHING;
    private int lastXid = -1;
    private long lastZxid = -1;
    private long lastAnswerNanos;

    private boolean hasUntimed;
    private long untimedArrivedNanos;
    private int untimedReads;
    private int untimedWrites;

    private long timed;
    private long totalLatency;
    private long lastLatency;
    private long minLatency = Long.MAX_VALUE;
    private long maxLatency;

    public ConnectionMeter(TrafficMeter lane, InetSocketAddress address) {
        this.lane = lane;
        this.address = address;
    }

    /** Counts a frame, which is given without its length. */
    public void received(byte[] bytes, int offset, int length) {
        received++;
        lane.received(Integer.BYTES + length);
        if (sessionId != 0 && lane.sampler().isDue()) {
            lane.sampler().take(new Slice(bytes, offset, length), sessionId, address, lane.roundNanos());
        }
    }

    /** Counts a message, which is given with its length. */
    public void sent(int bytes) {
        sent++;
        lane.sent(bytes);
    }

    public void admitted(long session) {
        sessionId = session;
        lastOp = HANDSHAKE;
    }

    public void answered(OpCode op, int xid, long arrivedNanos) {
        if (hasUntimed && arrivedNanos != untimedArrivedNanos) {
            time(lane.nowNanos());
        }
        hasUntimed = true;
        untimedArrivedNanos = arrivedNanos;
        if (op.isWrite()) {
            untimedWrites++;
        } else if (op != OpCode.PING) {
            untimedReads++;
        }
        lastOp = op.number();
        if (xid >= 0) {
            lastXid = xid;
        }
    }

    /** The answers so far are going to the socket. */
    public void flushed(long nowNanos, long zxid) {
        if (hasUntimed) {
            time(nowNanos);
            lastZxid = zxid;
            lastAnswerNanos = nowNanos;
        }
    }

    private void time(long nowNanos) {
        int count = untimedReads + untimedWrites;
        if (count > 0) {
            lastLatency = nowNanos - untimedArrivedNanos;
            timed += count;
            totalLatency += lastLatency * count;
            minLatency = Math.min(minLatency, lastLatency);
            maxLatency = Math.max(maxLatency, lastLatency);
            lane.answered(lastLatency, untimedReads, untimedWrites);
        }
        hasUntimed = false;
        untimedReads = 0;
        untimedWrites = 0;
    }

    public long receivedCount() {
        return received;
    }

    public long sentCount() {
        return sent;
    }

    public ConnectionStatus.Answer last() {
        return new ConnectionStatus.Answer(shortName(lastOp), lastXid, lastZxid, lastAnswerNanos);
    }

    public ConnectionStatus.Latency latency() {
        return new ConnectionStatus.Latency(
                lastLatency, Math.min(minLatency, maxLatency), totalLatency / Math.max(1, timed), maxLatency);
    }

    public void reset() {
        received = 0;
        sent = 0;
        lastOp = NOTHING;
        lastXid = -1;
        lastZxid = -1;
        lastAnswerNanos = 0;
        timed = 0;
        totalLatency = 0;
        lastLatency = 0;
        minLatency = Long.MAX_VALUE;
        maxLatency = 0;
    }

    private static String shortName(int op) {
        return switch (OpCode.of(op)) {
            case PING -> "PING";
            case CREATE, CREATE2, CREATE_CONTAINER, CREATE_TTL -> "CREA";
            case DELETE, DELETE_CONTAINER -> "DELE";
            case SET_DATA -> "SETD";
            case GET_DATA -> "GETD";
            case EXISTS -> "EXIS";
            case GET_CHILDREN, GET_CHILDREN2 -> "GETC";
            case GET_ACL -> "GETA";
            case SET_ACL -> "SETA";
            case SYNC -> "SYNC";
            case MULTI -> "MULT";
            case MULTI_READ -> "MLTR";
            case SET_WATCHES -> "SETW";
            case SET_WATCHES2 -> "STW2";
            case ADD_WATCH -> "ADDW";
            case CHECK_WATCHES -> "CHKW";
            case REMOVE_WATCHES -> "REMW";
            case GET_EPHEMERALS -> "GETE";
            case GET_ALL_CHILDREN_NUMBER -> "GETACN";
            case WHO_AM_I -> "HOMI";
            case RECONFIG -> "RECO";
            case CLOSE_SESSION -> "CLOS";
            default -> op == HANDSHAKE ? "SESS" : "NA";
        };
    }
}
