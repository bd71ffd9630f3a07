package io.paddock.simulator.client;

import io.paddock.api.ErrorCode;
import io.paddock.api.Zxid;
import io.paddock.wire.WireWriter;
import java.util.Arrays;
import java.util.function.Consumer;

/** A reply without its xid. */
public record Answer(long zxid, ErrorCode code, byte[] body) {
    boolean says(ErrorCode expectedCode, Consumer<WireWriter> expectedBody) {
        var expected = new WireWriter();
        if (expectedCode == ErrorCode.OK) {
            expectedBody.accept(expected);
        }
        return code == expectedCode && Arrays.equals(body, expected.toArray());
    }

    @Override
    public String toString() {
        return code + " at " + Zxid.toString(zxid);
    }
}
