package io.paddock.client.session;

import io.paddock.wire.WireReader;
import java.util.Optional;

/** Makes connections to a server. Every call, in either direction, is on the client's loop. */
public interface Dialer {
    /** Starts a connection, which takes frames at once. Empty if there is no server to try now. */
    Optional<Line> dial(Listener listener);

    /** The most bytes that the server takes in one request. */
    int requestLimit();

    /** One connection. */
    interface Line {
        /** Takes ownership of {@code frame}, which begins with its length. */
        void send(byte[] frame);

        /** While held, the server is asked to send no more. */
        void hold(boolean held);

        /** The listener hears nothing after this. */
        void hangUp();
    }

    /** No call comes from inside a call to the line. */
    interface Listener {
        /** One message, without its length. It is only lent for the call. */
        void received(WireReader frame);

        void lost();
    }
}
