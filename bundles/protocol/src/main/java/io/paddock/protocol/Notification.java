package io.paddock.protocol;

import io.paddock.wire.WireWriter;

/** A watch event. {@code zxid} is that of the change, or {@link #MISSED}. */
public record Notification(EventType type, NodePath path, long zxid) implements Encodable {
    /** The zxid of an event that a client missed while it was away. */
    public static final long MISSED = -1;

    private static final int XID = -1;
    private static final int STATE_CONNECTED = 3;

    @Override
    public void writeTo(WireWriter out) {
        Reply.ok(
                        XID,
                        zxid,
                        body -> body.writeInt(type.number())
                                .writeInt(STATE_CONNECTED)
                                .writeSlice(path.slice()))
                .writeTo(out);
    }
}
