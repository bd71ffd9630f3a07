package io.paddock.internal.platform;

/** Settings or features were not changed. The message says why, and is fit to show to an operator. */
public class ChangeRefusedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public ChangeRefusedException(String reason) {
        super(reason);
    }

    public ChangeRefusedException(String reason, Throwable cause) {
        super(reason, cause);
    }
}
