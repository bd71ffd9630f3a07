package io.paddock.protocol.client;

import io.paddock.protocol.Handshake;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;

/**
 * The answer to a handshake.
 *
 * @param timeoutMillis not above 0 if the session has expired
 */
public record Grant(int timeoutMillis, long sessionId, byte[] password) {
    /** What a client holds before it has a session. */
    public static Grant none(int timeoutMillis) {
        return new Grant(timeoutMillis, 0, new byte[Handshake.PASSWORD_BYTES]);
    }

    public static Grant read(WireReader in) {
        in.readInt(); // The protocol version.
        return new Grant(in.readInt(), in.readLong(), in.readBytes());
    }

    /** The frame that resumes this session, or opens one. */
    public byte[] handshake(long lastZxidSeen) {
        var out = new WireWriter();
        int frame = out.beginLength();
        out.writeInt(0)
                .writeLong(lastZxidSeen)
                .writeInt(timeoutMillis)
                .writeLong(sessionId)
                .writeBytes(password)
                .writeBoolean(false);
        out.endLength(frame);
        return out.toArray();
    }
}
