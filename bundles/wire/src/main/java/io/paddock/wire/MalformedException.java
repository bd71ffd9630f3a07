package io.paddock.wire;

/** Bytes that are not what their format promises. */
public final class MalformedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public MalformedException(String problem) {
        super(problem);
    }
}
