package io.paddock.protocol;

import io.paddock.api.ErrorCode;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/** The framing of the items in a multi or multiRead, in both directions. */
public final class MultiItems {
    private static final int NO_TYPE = -1;

    private MultiItems() {}

    static <T> List<T> read(WireReader in, BiFunction<OpCode, WireReader, T> item) {
        List<T> items = new ArrayList<>();
        while (true) {
            OpCode type = OpCode.of(in.readInt());
            boolean done = in.readBoolean();
            in.readInt(); // An error field, which means nothing in a request.
            if (done) {
                return items;
            }
            items.add(item.apply(type, in));
        }
    }

    /** The item's body follows. */
    public static void writeSuccess(WireWriter out, OpCode type) {
        out.writeInt(type.number()).writeBoolean(false).writeInt(0);
    }

    public static void writeFailure(WireWriter out, ErrorCode code) {
        out.writeInt(NO_TYPE).writeBoolean(false).writeInt(code.number()).writeInt(code.number());
    }

    public static void writeEnd(WireWriter out) {
        out.writeInt(NO_TYPE).writeBoolean(true).writeInt(-1);
    }
}
