package io.paddock.protocol.client;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.protocol.Encodable;
import io.paddock.protocol.OpCode;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import org.jspecify.annotations.Nullable;

/**
 * A request, and how to read the body of its reply.
 *
 * @param subject what a refusal names, such as the path
 */
public record Call<T>(OpCode op, String subject, Encodable body, ReplyBody<T> reply) {
    public static final int NOTIFICATION_XID = -1;
    public static final int PING_XID = -2;
    public static final int AUTH_XID = -4;

    /** Reads what follows a header that reports no error. */
    @FunctionalInterface
    public interface ReplyBody<T> {
        @Nullable
        T read(WireReader in) throws RefusedException;
    }

    /** The whole frame, with its length. */
    public byte[] frame(int xid) {
        var out = new WireWriter();
        int frame = out.beginLength();
        body.writeTo(out.writeInt(xid).writeInt(op.number()));
        out.endLength(frame);
        return out.toArray();
    }

    public RefusedException refusal(ErrorCode code) {
        return Refusals.of(code, subject);
    }
}
