package io.paddock.server.lane;

/** A multiRead can name one large node thousands of times, and so ask for more than any heap holds. */
final class ReplyTooLargeException extends RuntimeException {
    static final int MAX_MULTI_READ_BYTES = 64 << 20;

    private static final long serialVersionUID = 1L;

    ReplyTooLargeException() {
        super("the answer to its multiRead would pass " + MAX_MULTI_READ_BYTES + " bytes", null, false, false);
    }
}
