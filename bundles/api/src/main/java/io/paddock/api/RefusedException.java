package io.paddock.api;

/** A request that the rules do not allow. It is an ordinary answer, so it carries no stack trace. */
public final class RefusedException extends Exception {
    private static final long serialVersionUID = 1L;

    private final ErrorCode code;

    public RefusedException(ErrorCode code) {
        this(code, code.name());
    }

    public RefusedException(ErrorCode code, String reason) {
        super(reason, null, false, false);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }
}
