package io.paddock.protocol;

import io.paddock.wire.Slice;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;

/**
 * The first message of a connection.
 *
 * @param sessionId 0 to ask for a new session
 * @param knowsReadOnly whether the request had the read-only byte, which the reply must then have too
 */
public record Handshake(
        long lastZxidSeen,
        int timeoutMillis,
        long sessionId,
        byte[] password,
        boolean knowsReadOnly,
        boolean acceptsReadOnly) {
    public static final int PASSWORD_BYTES = 16;

    private static final int PROTOCOL_VERSION = 0;

    public static Handshake read(WireReader in) {
        in.readInt(); // The protocol version, which ZooKeeper does not check either.
        long lastZxidSeen = in.readLong();
        int timeoutMillis = in.readInt();
        long sessionId = in.readLong();
        Slice sent = in.readNullableSlice();
        // One of any other length cannot be right, and so need not travel to the leader.
        byte[] password = sent != null && sent.length() == PASSWORD_BYTES ? sent.toArray() : new byte[0];
        boolean knowsReadOnly = in.hasRemaining();
        return new Handshake(
                lastZxidSeen, timeoutMillis, sessionId, password, knowsReadOnly, knowsReadOnly && in.readBoolean());
    }

    public void writeGrant(
            WireWriter out, long grantedId, int grantedMillis, byte[] grantedPassword, boolean readOnly) {
        int frame = out.beginLength();
        out.writeInt(PROTOCOL_VERSION)
                .writeInt(grantedMillis)
                .writeLong(grantedId)
                .writeBytes(grantedPassword);
        if (knowsReadOnly) {
            out.writeBoolean(readOnly);
        }
        out.endLength(frame);
    }

    /** Tells the client, for good, that its session has expired. */
    public void writeExpired(WireWriter out) {
        writeGrant(out, 0, 0, new byte[PASSWORD_BYTES], false);
    }
}
