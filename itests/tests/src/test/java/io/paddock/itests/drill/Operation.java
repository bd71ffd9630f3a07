package io.paddock.itests.drill;

/**
 * One call on a versioned register, which starts as value 0 at version 0. No two writes carry the same value.
 *
 * @param expected the version that a write demanded, or {@link #ANY}
 * @param version the version that was read, or that an acknowledged write made
 */
record Operation(Kind kind, long called, long returned, long value, int expected, int version) {
    static final int ANY = -1;

    enum Kind {
        READ,
        WRITE,
        /** A write that was answered "bad version". */
        REFUSED,
        /** A write that was never answered: it may take effect at any later time, or never. */
        UNKNOWN
    }

    static Operation read(long called, long returned, long value, int version) {
        return new Operation(Kind.READ, called, returned, value, ANY, version);
    }

    static Operation write(long called, long returned, long value, int expected, int version) {
        return new Operation(Kind.WRITE, called, returned, value, expected, version);
    }

    static Operation refused(long called, long returned, long value, int expected) {
        return new Operation(Kind.REFUSED, called, returned, value, expected, ANY);
    }

    static Operation unknown(long called, long value, int expected) {
        return new Operation(Kind.UNKNOWN, called, Long.MAX_VALUE, value, expected, ANY);
    }

    boolean acceptsVersion(int current) {
        return expected == ANY || expected == current;
    }
}
