package io.paddock.benchmark.wire;

import static io.paddock.benchmark.wire.WrongReplyException.expect;

import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.nio.ByteBuffer;
import java.util.Random;

/** A node's data: the version it was written as, so that a stale read shows, then bytes that do not compress. */
public final class Value {
    public static final Value EMPTY = new Value(0);
    public static final Value SMALL = new Value(100);
    public static final Value LARGE = new Value(4096);

    private final int size;
    private final byte[] filler;

    public Value(int size) {
        this.size = size;
        filler = new byte[Math.max(0, size - Integer.BYTES)];
        new Random(size).nextBytes(filler);
    }

    public int size() {
        return size;
    }

    public byte[] bytes(int version) {
        return ByteBuffer.allocate(size).putInt(version).put(filler).array();
    }

    public void write(WireWriter out, int version) {
        out.writeInt(size);
        if (size > 0) {
            out.writeInt(version).writeRaw(filler, 0, filler.length);
        }
    }

    void check(WireReader in, int version) {
        expect("data length", size, in.readInt());
        if (size > 0) {
            expect("the data of version", version, in.readInt());
        }
        if (!Ops.matches(in.readRaw(filler.length), filler)) {
            throw new WrongReplyException("The data read is not the data written");
        }
    }
}
