package io.paddock.quorum.zab;

import io.paddock.quorum.membership.PeerAddress;
import java.util.List;
import java.util.Map;

/**
 * One link to each peer. While a link lasts it delivers whole messages, in order and once; when it breaks, it loses some
 * suffix of them, and each end is told before it is told of a new link. No method calls back into {@link Zab}.
 */
public interface Network {
    /**
     * Says where to listen and whom to keep linked, from now on. A link needs each end to name the other.
     *
     * @param peers the addresses to try for each, in order
     */
    void reach(List<PeerAddress> own, Map<Long, List<PeerAddress>> peers);

    /** Queues a message, or drops it if there is no link. */
    void send(long peer, Message message);

    /** Writes out what was queued. */
    void flush();

    /** Breaks the link, and delivers nothing more from it. A new one is made as after any break. */
    void disconnect(long peer);
}
