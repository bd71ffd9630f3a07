package io.paddock.api.client;

/** How a {@link Client} stands with its server. */
public enum ConnectionState {
    /** The session is not open yet. */
    CONNECTING,
    CONNECTED,
    /** The session is in doubt: it may expire before the client is back, so stop acting on its locks. */
    DISCONNECTED,
    /** The session has ended, and its ephemerals and watches with it. Open another client. */
    EXPIRED,
    CLOSED;

    /** Whether no other state can follow. */
    public boolean isFinal() {
        return this == EXPIRED || this == CLOSED;
    }
}
