package io.paddock.tree;

import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;

/**
 * Which connection a session was last opened or resumed on.
 *
 * @param serverId the server that holds the connection, and times the session
 * @param token a random number by which that server recognises its own handshake
 */
public record Attachment(long serverId, long token, int timeoutMillis) {
    public void writeTo(WireWriter out) {
        out.writeLong(serverId).writeLong(token).writeInt(timeoutMillis);
    }

    public static Attachment read(WireReader in) {
        return new Attachment(in.readLong(), in.readLong(), in.readInt());
    }
}
