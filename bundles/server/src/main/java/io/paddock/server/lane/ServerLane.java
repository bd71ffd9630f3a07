package io.paddock.server.lane;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.replication.Role;
import io.paddock.internal.transport.Lane;
import io.paddock.internal.transport.Limit;
import io.paddock.internal.transport.Link;
import io.paddock.internal.transport.Receiver;
import io.paddock.server.acl.Schemes;
import io.paddock.server.audit.AuditTrail;
import io.paddock.server.context.Context;
import io.paddock.server.feed.Feed;
import io.paddock.server.feed.Situation;
import io.paddock.server.limits.Holdings;
import io.paddock.server.limits.Intake;
import io.paddock.server.limits.Limiter;
import io.paddock.server.session.OwnedSessions;
import io.paddock.server.status.TrafficMeter;
import io.paddock.tree.Session;
import io.paddock.tree.Step;
import io.paddock.tree.Txn;
import io.paddock.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One event loop's connections. It works in rounds: whatever input and commits have gathered are handled, and then each
 * connection that they touched has one turn, in which its writes join a single submission and its socket is flushed once.
 */
public final class ServerLane implements Lane, Feed.Reader {
    /** A submission is copied whole several times on its way to the disk, so large ones go in parts. */
    private static final int FULL_SUBMISSION_BYTES = 512 << 10;

    private final LaneTools tools;
    private final Consumer<ServerLane> whenClosed;
    private final Set<Connection> connections = new LinkedHashSet<>();
    private final Map<Long, Connection> bySession = new HashMap<>();
    private final Map<Long, Connection> byToken = new HashMap<>();
    private final Set<Connection> attended = new LinkedHashSet<>();
    private final List<Connection> turns = new ArrayList<>();
    private final Census census;
    private final WireWriter submissions = new WireWriter();
    private final AtomicBoolean roundScheduled = new AtomicBoolean();

    private long shortestLeaseNanos = Long.MAX_VALUE;
    private Situation.Offer lastOffer = Situation.Offer.NOTHING;
    private long lastTickNanos;
    private @Nullable Connection lastPaused;
    private volatile long readUpToNanos;

    public ServerLane(
            Context context,
            AuditTrail auditTrail,
            Feed feed,
            Schemes schemes,
            OwnedSessions owned,
            Executor authWorkers,
            Executor loop,
            Consumer<ServerLane> whenClosed) {
        this.whenClosed = whenClosed;
        this.lastTickNanos = context.clock().nanos();
        this.readUpToNanos = lastTickNanos;
        Limiter limiter = context.limiter();
        var intake = new Intake(limiter, feed::subscriberCount, context.clock()::nanos);
        this.tools = new LaneTools(
                context,
                auditTrail,
                schemes,
                owned,
                authWorkers,
                loop,
                feed.subscribe(() -> scheduleRound(loop), () -> limiter.get(Limit.COMMIT_LAG)),
                new Watches(limiter),
                intake,
                new Holdings(limiter, feed::subscriberCount),
                new Departed(intake),
                new Outbox.Round(),
                new TrafficMeter(context.clock()),
                new WideLists(context.clock()),
                new WireWriter());
        this.census = new Census(tools, connections, bySession);
    }

    /** Any thread may call this. */
    public Census census() {
        return census;
    }

    @Override
    public Receiver accept(Link link) {
        var connection = new Connection(this, tools, link);
        connections.add(connection);
        return connection;
    }

    @Override
    public void tick() {
        takeUpNews();
        long now = tools.nowNanos();
        // The loop has polled its sockets between any two ticks.
        readUpToNanos = lastTickNanos;
        lastTickNanos = now;
        review(now);
        tools.intake().tick(readUpToNanos);
        tools.holdings().settle();
        tools.meter().sampler().tick(now);
        List.copyOf(attended).forEach(Connection::attend);
    }

    @Override
    public boolean isAtRest() {
        long soon = lastTickNanos + MILLISECONDS.toNanos(2 * RESTING_TICK_MILLIS);
        Situation situation = tools.view().situation();
        return attended.isEmpty()
                && tools.intake().isEmpty()
                && lastOffer == Situation.Offer.READ_WRITE
                && soon - situation.inTouchNanos() < shortestLeaseNanos
                && !tools.owned().isAnyDueBy(soon);
    }

    @Override
    public void close() {
        tools.view().cancel();
        abortAll("the transport is stopping");
        tools.holdings().settle();
        whenClosed.accept(this);
    }

    void takeUpNews() {
        orHalt(this::drainNews);
    }

    @Override
    public void committed(Step step) {
        tools.watches().fire(step);
        tools.departed().committed(step);
        Txn txn = step.txn();
        if (txn instanceof Txn.Closed
                && tools.auditTrail().isKept()
                && tools.view().isOldest()) {
            tools.auditTrail().sessionEnded(step);
        }
        Connection holder = bySession.get(txn.sessionId());
        if (holder != null) {
            holder.committed(step);
        }
        if (txn instanceof Txn.Opened || txn instanceof Txn.Resumed) {
            Session session = requireNonNull(step.tree().session(txn.sessionId()));
            Connection asking = byToken.remove(session.attachment().token());
            if (asking != null) {
                bySession.put(session.id(), asking);
                asking.admitted(session);
            }
        } else if (txn instanceof Txn.NotResumed refusal) {
            Connection asking = byToken.remove(refusal.token());
            if (asking != null) {
                asking.notAdmitted();
            }
        }
    }

    /** A lease that ran out stays run out, even if this lane was too busy or too paused to notice at the time. */
    @Override
    public void aboutToRenew(long atNanos) {
        review(atNanos);
    }

    /** Leases are judged as of the change: by now, news that this lane has yet to take may have renewed them. */
    @Override
    public void roleChanged(long atNanos) {
        review(atNanos);
        tools.departed().leaderChanged();
        if (tools.view().situation().role() != Role.LOOKING) {
            connections.forEach(connection -> connection.sendAgain(submissions));
        }
    }

    @Override
    public void restored() {
        abortAll("this server has caught up by a snapshot");
        tools.departed().clear();
    }

    @Override
    public void overtaken() {
        List.copyOf(connections)
                .forEach(connection ->
                        connection.dropFor(Limit.COMMIT_LAG, "it is closed, as its thread fell that far behind"));
        tools.departed().clear();
    }

    /** Looks at every connection, but only when something may be wrong. */
    private void review(long nowNanos) {
        Situation situation = tools.view().situation();
        Situation.Offer offer =
                situation.offer(tools.context().settings(), tools.view().tree(), nowNanos);
        if (offer != Situation.Offer.READ_WRITE
                || offer != lastOffer
                || nowNanos - situation.inTouchNanos() >= shortestLeaseNanos) {
            List.copyOf(connections).forEach(connection -> connection.review(offer, nowNanos));
        }
        lastOffer = offer;
    }

    private void abortAll(String reason) {
        List.copyOf(connections).forEach(connection -> connection.abort(reason));
    }

    /** When the loop last had nothing unread. Any thread may call this. */
    public long readUpToNanos() {
        return readUpToNanos;
    }

    void awaitOutcome(Admission admission, Connection connection) {
        shortestLeaseNanos = Math.min(shortestLeaseNanos, admission.lease().lengthNanos());
        byToken.put(admission.token(), connection);
        // Without a leader it would be lost, or else arrive twice and open a second session.
        if (tools.view().situation().role() != Role.LOOKING) {
            admission.submission().writeTo(submissions);
        }
    }

    /**
     * The transport keeps the rest of a read only after the pause, so that is measured at the next pause or the turn,
     * whichever is first. Thus no more than one read is ever uncounted.
     */
    void paused(Connection connection) {
        if (lastPaused != null) {
            lastPaused.measure();
        }
        lastPaused = connection;
    }

    void setAttended(Connection connection, boolean needsTicks) {
        if (needsTicks) {
            attended.add(connection);
        } else if (!attended.isEmpty()) {
            attended.remove(connection);
        }
    }

    void forget(Connection connection, @Nullable Admission admission, long sessionId) {
        connections.remove(connection);
        attended.remove(connection);
        bySession.remove(sessionId, connection);
        if (admission != null) {
            byToken.remove(admission.token());
        }
    }

    void giveTurn(Connection connection) {
        if (turns.isEmpty()) {
            tools.meter().startRound();
            scheduleRound(tools.loop());
        }
        turns.add(connection);
    }

    private void scheduleRound(Executor loop) {
        if (!roundScheduled.get() && !roundScheduled.getAndSet(true)) {
            loop.execute(() -> orHalt(this::endRound));
        }
    }

    /** A lane that has lost part of a commit or a round would go on to give wrong answers. */
    private void orHalt(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException | Error broken) {
            tools.context().halt().halt("A lane of client connections broke an invariant", broken);
            throw broken;
        }
    }

    private void drainNews() {
        tools.view().drainTo(this);
    }

    private void endRound() {
        drainNews();
        roundScheduled.set(false);
        tools.view().awaitWrites(!tools.intake().isEmpty() || tools.watches().count() > 0);
        // News published just before those two changes has scheduled no round of its own.
        drainNews();
        tools.intake().serveWaiting();
        for (Connection connection : turns) {
            connection.submitUnsent(submissions);
            submitIfOver(FULL_SUBMISSION_BYTES);
        }
        submitIfOver(0);
        // A connection that closes during its turn gets another, at the end of this list.
        for (int i = 0; i < turns.size(); i++) {
            turns.get(i).flush();
        }
        turns.clear();
        lastPaused = null;
    }

    private void submitIfOver(int bytes) {
        if (submissions.size() > bytes) {
            tools.context().submit(submissions.toArray());
            submissions.clear();
        }
    }
}
