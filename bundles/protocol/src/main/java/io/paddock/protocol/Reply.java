package io.paddock.protocol;

import io.paddock.api.ErrorCode;
import io.paddock.wire.WireWriter;

/** The answer to one request. {@code zxid} is the last transaction that the server had applied. */
public record Reply(int xid, long zxid, ErrorCode code, Encodable body) implements Encodable {
    public static Reply ok(int xid, long zxid, Encodable body) {
        return new Reply(xid, zxid, ErrorCode.OK, body);
    }

    /** A reply that is only its code. */
    public static Reply of(int xid, long zxid, ErrorCode code) {
        return new Reply(xid, zxid, code, Encodable.NOTHING);
    }

    @Override
    public void writeTo(WireWriter out) {
        int frame = out.beginLength();
        out.writeInt(xid).writeLong(zxid).writeInt(code.number());
        body.writeTo(out);
        out.endLength(frame);
    }
}
