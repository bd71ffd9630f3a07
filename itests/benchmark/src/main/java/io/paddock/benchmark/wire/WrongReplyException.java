package io.paddock.benchmark.wire;

/** A server's answer is not the one that the protocol requires. */
public final class WrongReplyException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public WrongReplyException(String message) {
        super(message);
    }

    public static void expect(String what, long expected, long actual) {
        if (actual != expected) {
            throw new WrongReplyException("Expected %s %d, but got %d".formatted(what, expected, actual));
        }
    }
}
