package io.paddock.server.session;

import io.paddock.internal.admin.SessionEnd;
import io.paddock.internal.admin.Sessions;
import io.paddock.tree.Attachment;
import io.paddock.tree.Session;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs and remembers how sessions ended. */
public final class EndedSessions {
    private static final Logger LOG = LoggerFactory.getLogger(EndedSessions.class);
    private static final int REMEMBERED = 1_000;

    private final Deque<Sessions.Ended> recent = new ArrayDeque<>();

    public void add(Session session, SessionEnd why, long atMillis) {
        Attachment last = session.attachment();
        int ephemerals = session.ephemerals().size();
        if (why == SessionEnd.CLOSED) {
            LOG.debug("Session {} {}", Session.describe(session.id()), explain(why));
        } else {
            LOG.info(
                    "Session {} {} (server {}, timeout {} ms, {} ephemeral nodes)",
                    Session.describe(session.id()),
                    explain(why),
                    last.serverId(),
                    last.timeoutMillis(),
                    ephemerals);
        }
        remember(new Sessions.Ended(session.id(), atMillis, why, last.serverId(), last.timeoutMillis(), ephemerals));
    }

    public synchronized List<Sessions.Ended> recent() {
        return List.copyOf(recent);
    }

    private synchronized void remember(Sessions.Ended ended) {
        if (recent.size() == REMEMBERED) {
            recent.removeFirst();
        }
        recent.add(ended);
    }

    private static String explain(SessionEnd why) {
        return switch (why) {
            case CLOSED -> "was closed by its client";
            case EXPIRED -> "expired: its client was silent";
            case ABANDONED -> "expired: its server was silent";
            case KILLED -> "was killed by an operator";
        };
    }
}
