package io.paddock.protocol;

/** The kinds of watch, which can stand side by side on one path. */
public enum WatchKind {
    CHILD(1),
    DATA(2),
    PERSISTENT(4),
    RECURSIVE(8);

    /** The bits of every kind. */
    public static final int ANY = 15;

    private final int bit;

    WatchKind(int bit) {
        this.bit = bit;
    }

    public int bit() {
        return bit;
    }
}
