package io.paddock.server.session;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.replication.Leadership;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.server.context.Context;
import io.paddock.server.feed.Submission;
import io.paddock.tree.Attachment;
import io.paddock.tree.Session;
import io.paddock.tree.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** On the leader, finds the sessions whose own server has fallen silent and so cannot expire them. */
public final class AbandonedSessions {
    private final Context context;
    /** Every server that owns a session, and perhaps some that no longer do. */
    private final Set<Long> owners = new HashSet<>();

    public AbandonedSessions(Context context) {
        this.context = context;
    }

    public void noteOwner(Session session) {
        owners.add(session.attachment().serverId());
    }

    public void noteOwners(Tree tree) {
        tree.sessions().forEach(this::noteOwner);
    }

    /**
     * Silence counts only up to {@code inTouchNanos}: a leader that was itself paused or cut off has heard nobody, and
     * that is no fault of theirs.
     */
    public List<Submission.End> due(Tree tree, Leadership leadership, long inTouchNanos) {
        long cutoff = inTouchNanos - context.settings().leaderTimeoutNanos();
        if (owners.stream().noneMatch(owner -> cutoff - leadership.lastHeardNanos(owner) > 0)) {
            return List.of();
        }
        owners.clear();
        List<Submission.End> expiries = new ArrayList<>();
        for (Session session : tree.sessions()) {
            noteOwner(session);
            Attachment attachment = session.attachment();
            if (cutoff - leadership.lastHeardNanos(attachment.serverId())
                    >= MILLISECONDS.toNanos(attachment.timeoutMillis())) {
                expiries.add(new Submission.End(session.id(), session.generation(), SessionEnd.ABANDONED));
            }
        }
        return expiries;
    }
}
