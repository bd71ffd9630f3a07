package io.paddock.api;

/** Transaction ids: an epoch in the high 32 bits, and a counter that starts at 1 in the low 32. */
public final class Zxid {
    /** The highest counter of an epoch. */
    public static final long LAST_COUNTER = 0xFFFF_FFFFL;

    private Zxid() {}

    public static long of(long epoch, long counter) {
        return (epoch << 32) | counter;
    }

    public static long epoch(long zxid) {
        return zxid >>> 32;
    }

    public static long counter(long zxid) {
        return zxid & LAST_COUNTER;
    }

    /** The form that logs and tools show, such as {@code 0x100000002}. */
    public static String toString(long zxid) {
        return "0x" + Long.toHexString(zxid);
    }
}
