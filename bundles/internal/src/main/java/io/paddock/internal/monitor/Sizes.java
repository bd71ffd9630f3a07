package io.paddock.internal.monitor;

/** The sizes of some kind of message, in bytes; each is -1 before the first. */
public record Sizes(int last, int min, int max) {
    public static final Sizes NONE = new Sizes(-1, -1, -1);

    public Sizes plus(Sizes later) {
        if (last < 0 || later.last < 0) {
            return last < 0 ? later : this;
        }
        return new Sizes(later.last, Math.min(min, later.min), Math.max(max, later.max));
    }
}
