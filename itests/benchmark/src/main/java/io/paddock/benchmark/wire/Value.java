package io.paddock.benchmark.wire;

import static io.paddock.benchmark.wire.WrongReplyException.expect;

import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.Random;

/** A node's data: the version it was written as, so that a stale read shows, then bytes that do not compress. */
public final class Value {
    public static final Value SMALL = new Value(100);
    public static final Value LARGE = new Value(4096);

    private final byte[] filler;

    private Value(int size) {
        filler = new byte[size - Integer.BYTES];
        new Random(size).nextBytes(filler);
    }

    public int size() {
        return Integer.BYTES + filler.length;
    }

    public void write(WireWriter out, int version) {
        out.writeInt(size()).writeInt(version).writeRaw(filler, 0, filler.length);
    }

    void check(WireReader in, int version) {
        expect("data length", size(), in.readInt());
        expect("the data of version", version, in.readInt());
        if (!Ops.matches(in.readRaw(filler.length), filler)) {
            throw new WrongReplyException("The data read is not the data written");
        }
    }
}
