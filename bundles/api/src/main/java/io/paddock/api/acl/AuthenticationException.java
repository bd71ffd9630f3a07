package io.paddock.api.acl;

/** Credentials were refused. The message is logged, so it must not quote them. */
public final class AuthenticationException extends Exception {
    private static final long serialVersionUID = 1L;

    public AuthenticationException(String reason) {
        super(reason);
    }
}
