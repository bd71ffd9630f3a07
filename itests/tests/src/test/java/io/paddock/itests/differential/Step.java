package io.paddock.itests.differential;

import io.paddock.itests.support.Request;
import java.util.List;

/** One move of one client. The next begins when this one's replies and events have all arrived. */
sealed interface Step {
    /** In a request, stands for the highest zxid that the client saw before it last lost its connection. */
    Object LAST_SEEN_ZXID = "<last seen zxid>";

    int client();

    /** Sends requests in one write. A client with no connection first resumes its session, or opens one. */
    record Send(int client, List<Request> requests) implements Step {}

    /** Closes the socket and leaves the session. */
    record Drop(int client) implements Step {}

    /** Opens a further connection with this handshake. */
    record Greet(int client, Greeting greeting, int timeoutMillis, boolean withReadOnlyFlag) implements Step {}

    enum Greeting {
        RESUME,
        WRONG_PASSWORD,
        NULL_PASSWORD,
        UNKNOWN_SESSION,
        ZXID_FROM_THE_FUTURE
    }
}
