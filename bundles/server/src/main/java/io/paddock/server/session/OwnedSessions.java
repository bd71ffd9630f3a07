package io.paddock.server.session;

import io.paddock.internal.admin.SessionEnd;
import io.paddock.server.context.Context;
import io.paddock.server.feed.Submission;
import io.paddock.tree.Session;
import io.paddock.tree.Tree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Times the sessions last opened or resumed on this server. Other threads may call {@link #timer}, {@link #count} and {@link #isAnyDueBy}. */
public final class OwnedSessions {
    private final Context context;
    private final Map<Long, SessionTimer> timers = new ConcurrentHashMap<>();
    private final NavigableSet<SessionTimer> byDueTime =
            new TreeSet<>(Comparator.<SessionTimer>comparingLong(timer -> timer.dueNanos)
                    .thenComparingLong(timer -> timer.sessionId));

    private volatile long firstDueNanos = Long.MAX_VALUE;

    public OwnedSessions(Context context) {
        this.context = context;
    }

    /** The timer of a session as {@code session} shows it, or null if it has moved or ended since. */
    public @Nullable SessionTimer timer(Session session) {
        SessionTimer timer = timers.get(session.id());
        return timer != null && timer.generation == session.generation() ? timer : null;
    }

    public int count() {
        return timers.size();
    }

    public boolean isAnyDueBy(long nanos) {
        return firstDueNanos <= nanos;
    }

    /** Follows a session that has been opened, resumed or closed in {@code tree}. */
    public void follow(long sessionId, Tree tree) {
        SessionTimer old = timers.remove(sessionId);
        if (old != null) {
            byDueTime.remove(old);
        }
        Session session = tree.session(sessionId);
        if (session != null && isOwned(session)) {
            start(new SessionTimer(session));
        }
    }

    /** Gives every owned session a full timeout, as clients could not reach a server that had no leader. */
    public void restartAll(Tree tree) {
        byDueTime.clear();
        Set<Long> owned = new HashSet<>();
        for (Session session : tree.sessions()) {
            if (isOwned(session)) {
                SessionTimer running = timer(session);
                start(running == null ? new SessionTimer(session) : running);
                owned.add(session.id());
            }
        }
        timers.keySet().retainAll(owned);
    }

    public List<Submission.End> due() {
        long now = context.clock().nanos();
        List<Submission.End> expiries = new ArrayList<>();
        while (!byDueTime.isEmpty() && byDueTime.first().dueNanos <= now) {
            SessionTimer timer = byDueTime.first();
            byDueTime.remove(timer);
            if (timer.tryExpire(now)) {
                expiries.add(new Submission.End(timer.sessionId, timer.generation, SessionEnd.EXPIRED));
            } else {
                byDueTime.add(timer);
            }
        }
        noteFirstDue();

        return expiries;
    }

    /** How long until {@link #due} may have something. */
    public long nanosUntilDue() {
        return byDueTime.isEmpty()
                ? Long.MAX_VALUE
                : firstDueNanos - context.clock().nanos();
    }

    private boolean isOwned(Session session) {
        return session.attachment().serverId() == context.serverId();
    }

    private void start(SessionTimer timer) {
        timer.restart(context.clock().nanos());
        timers.put(timer.sessionId, timer);
        byDueTime.add(timer);
        noteFirstDue();
    }

    private void noteFirstDue() {
        firstDueNanos = byDueTime.isEmpty() ? Long.MAX_VALUE : byDueTime.first().dueNanos;
    }
}
