package io.paddock.server.acl;

/** The answer depends on a provider that has just gone, and may be back in a moment. Ask again at the next tick. */
public final class SchemePendingException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    SchemePendingException(String scheme) {
        super(scheme, null, false, false);
    }
}
