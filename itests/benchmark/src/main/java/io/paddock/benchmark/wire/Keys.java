package io.paddock.benchmark.wire;

import static io.paddock.benchmark.wire.WrongReplyException.expect;

import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.util.Arrays;
import java.util.function.IntFunction;

/** Numbered nodes that nobody else writes, so that the version and data of each reply are known. */
public final class Keys {
    private final IntFunction<byte[]> paths;
    private final Value value;
    private final int seed;
    private final int[] sentVersions;
    private final int[] answeredVersions;

    Keys(int count, IntFunction<byte[]> paths, Value value, int seed) {
        this.paths = paths;
        this.value = value;
        this.seed = seed;
        sentVersions = new int[count];
        answeredVersions = new int[count];
    }

    /** Sets or gets random nodes among those that fall to session {@code share} of {@code shares}. */
    public Script atRandom(int percentWrites, int share, int shares) {
        int own = sentVersions.length / shares;
        int start = seed + share * 1_000_003;
        return new Script(
                (n, out) -> {
                    int random = scramble(start + n);
                    request(out, random / 100 % own * shares + share, random % 100 < percentWrites);
                },
                (n, in) -> {
                    int random = scramble(start + n);
                    check(in, random / 100 % own * shares + share, random % 100 < percentWrites);
                });
    }

    /** Reads and watches, in order, the nodes that fall to session {@code share} of {@code shares}. */
    public Script watching(int share, int shares) {
        return new Script(
                (n, out) -> Ops.getData(out, paths.apply(n * shares + share), true),
                (n, in) -> check(in, n * shares + share, false));
    }

    /** For when the nodes are made anew, as on another server. */
    void forgetWrites() {
        Arrays.fill(sentVersions, 0);
        Arrays.fill(answeredVersions, 0);
    }

    void request(WireWriter out, int key, boolean write) {
        if (write) {
            setBody(out.writeInt(Ops.SET_DATA), key);
        } else {
            Ops.getData(out, paths.apply(key), false);
        }
    }

    void setBody(WireWriter out, int key) {
        Ops.setDataBody(out, paths.apply(key), value, ++sentVersions[key]);
    }

    void check(WireReader in, int key, boolean write) {
        if (write) {
            expect("version", ++answeredVersions[key], Ops.readVersion(in, value));
        } else {
            Ops.checkData(in, value, answeredVersions[key]);
        }
    }

    /** A number that is not negative and looks random, which sender and checker can each work out. */
    private static int scramble(int n) {
        long mixed = n * 0x9e3779b97f4a7c15L;
        return (int) (((mixed ^ (mixed >>> 32)) * 0x9e3779b97f4a7c15L) >>> 33);
    }
}
