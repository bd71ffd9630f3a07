package io.paddock.server.admin;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.internal.admin.Sessions;
import io.paddock.server.context.Context;
import io.paddock.server.feed.Feed;
import io.paddock.server.feed.Submission;
import io.paddock.server.lane.Census;
import io.paddock.server.lane.Lanes;
import io.paddock.server.lane.ServerLane;
import io.paddock.server.session.EndedSessions;
import io.paddock.tree.Attachment;
import io.paddock.tree.Session;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Joins the replicated sessions with what the lanes know of their connections. */
public final class SessionAdmin implements Sessions {
    private static final long WAIT_SECONDS = 5;
    private static final long KILL_RETRY_MILLIS = 20;

    private final Context context;
    private final Feed feed;
    private final Lanes lanes;
    private final EndedSessions ended;

    public SessionAdmin(Context context, Feed feed, List<ServerLane> lanes, EndedSessions ended) {
        this.context = context;
        this.feed = feed;
        this.lanes = new Lanes(lanes);
        this.ended = ended;
    }

    @Override
    public List<Summary> list() {
        Map<Long, Connected> connections = connections();
        List<Summary> summaries = new ArrayList<>();
        feed.tree().sessions().forEach(session -> summaries.add(summary(session, connections)));
        return summaries;
    }

    @Override
    public Optional<Details> details(long sessionId) {
        return Optional.ofNullable(feed.tree().session(sessionId)).map(session -> {
            List<String> ephemerals = new ArrayList<>();
            session.ephemerals().forEach(path -> ephemerals.add(path.toString()));
            List<Watch> watches = lanes.gather(census -> census.watchesOf(sessionId)).stream()
                    .flatMap(watching -> watching.watches().get().stream())
                    .sorted(Comparator.comparing(Watch::path))
                    .toList();
            return new Details(summary(session, connections()), ephemerals, watches);
        });
    }

    @Override
    public void kill(long sessionId) throws RefusedException, InterruptedException {
        Session session = feed.tree().session(sessionId);
        if (session == null) {
            throw new RefusedException(ErrorCode.SESSION_EXPIRED, "there is no session " + Session.describe(sessionId));
        }
        long deadline = context.clock().nanos() + SECONDS.toNanos(WAIT_SECONDS);
        // A request is lost in an election, and misses if the session moves meanwhile.
        for (; session != null; session = feed.tree().session(sessionId)) {
            if (context.clock().nanos() - deadline > 0) {
                throw new RefusedException(
                        ErrorCode.CONNECTION_LOSS, "no leader confirmed the kill within " + WAIT_SECONDS + " s");
            }
            context.submit(
                    Submission.encode(List.of(new Submission.End(sessionId, session.generation(), SessionEnd.KILLED))));
            MILLISECONDS.sleep(KILL_RETRY_MILLIS);
        }
    }

    @Override
    public List<Ended> recentlyEnded() {
        return ended.recent();
    }

    private static Summary summary(Session session, Map<Long, Connected> connections) {
        Attachment attachment = session.attachment();
        return new Summary(
                session.id(),
                attachment.serverId(),
                attachment.timeoutMillis(),
                session.ephemerals().size(),
                connections.get(session.id()));
    }

    private Map<Long, Connected> connections() {
        Map<Long, Connected> all = new HashMap<>();
        lanes.gather(Census::sessions).forEach(each -> all.put(each.getKey(), each.getValue()));
        return all;
    }
}
