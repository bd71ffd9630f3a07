package io.paddock.internal.admin;

import io.paddock.api.RefusedException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** The ensemble's sessions. Only a session's own server knows its connection and watches. Methods may block briefly. */
@ProviderType
public interface Sessions {
    /**
     * One live session.
     *
     * @param serverId the server that it last connected to
     * @param connection null unless it is connected to this server now
     */
    record Summary(
            long id,
            long serverId,
            int timeoutMillis,
            int ephemeralCount,
            @Nullable Connected connection) {}

    /** {@code watchedPaths} counts a path once, however many kinds of watch are on it. */
    record Connected(InetSocketAddress address, long sinceMillis, int watchedPaths) {}

    /** {@code kind} is {@code data}, {@code child}, {@code persistent} or {@code recursive}. */
    record Watch(String path, String kind) {}

    record Details(Summary summary, List<String> ephemerals, List<Watch> watches) {}

    record Ended(long id, long atMillis, SessionEnd why, long serverId, int timeoutMillis, int ephemeralCount) {}

    List<Summary> list();

    Optional<Details> details(long sessionId);

    /**
     * Ends a session and deletes its ephemerals, with no warning to its client. Returns once that is committed.
     *
     * @throws RefusedException if there is no such session, or no leader confirmed it in time
     */
    void kill(long sessionId) throws RefusedException, InterruptedException;

    /** The last thousand sessions that this server saw end while it had a leader, oldest first. */
    List<Ended> recentlyEnded();
}
