package io.paddock.simulator.client;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.api.Zxid;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.simulator.ensemble.Ensemble;
import io.paddock.simulator.ensemble.Host;
import io.paddock.simulator.ensemble.Ledger;
import io.paddock.simulator.ensemble.ServerProcess;
import io.paddock.simulator.ensemble.Setup;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.Promise;
import io.paddock.simulator.world.World;
import io.paddock.tree.Change;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.Txn;
import io.paddock.wire.BigEndian;
import io.paddock.wire.Slice;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Checks the promises that span clients, or that a commit can break without any client being told. */
public final class Auditor {
    /** @param after the serial number of an earlier write on its connection that cannot fail, or 0 */
    private record Sent(ClientSession session, long after) {}

    final Ensemble ensemble;

    private final World world;
    private final Ledger ledger;
    private final Map<Long, ClientSession> sessions = new HashMap<>();
    private final Map<Long, Sent> sentBySerial = new HashMap<>();
    private final Set<Long> doneSerials = new HashSet<>(Set.of(0L));
    private final Map<Long, Long> shownByServer = new HashMap<>();
    private long lastSerial;
    private boolean electionsAreShort;

    public Auditor(Ensemble ensemble) {
        this.ensemble = ensemble;
        this.world = ensemble.world();
        this.ledger = ensemble.ledger();
        ledger.follow(this::committed);
    }

    /** From now on no fault lasts a third of a session's timeout, so a server that runs must keep all its clients. */
    public void expectShortElections() {
        electionsAreShort = true;
    }

    /** Data for a write. Writes must be sent in the order in which their data was made. */
    public byte[] newData(int padding) {
        byte[] data = new byte[Long.BYTES + padding];
        BigEndian.setLong(data, 0, ++lastSerial);
        return data;
    }

    void opened(ClientSession session) {
        if (sessions.put(session.id, session) != null) {
            throw Promise.ONE_HISTORY.broken(session + " has the id of an earlier one");
        }
    }

    /** Notes a write, and returns what the connection's next one comes {@code after}. */
    long sent(ClientSession session, Request request, long after) {
        for (Operation operation : request.operations()) {
            if (operation instanceof Operation.Create create) {
                sentBySerial.put(serialOf(Slice.of(create.data())), new Sent(session, after));
            } else if (operation instanceof Operation.SetData set) {
                long serial = serialOf(Slice.of(set.data()));
                sentBySerial.put(serial, new Sent(session, after));
                if (set.cannotFail() && request instanceof Request.Write) {
                    return serial;
                }
            }
        }
        return after;
    }

    long shownBy(Host server) {
        return shownByServer.getOrDefault(server.id(), 0L);
    }

    void checkAnswer(ClientSession session, Host server, Call call, Answer answer) {
        Request request = call.request;
        boolean isWrite = request.code().isWrite();
        if (isWrite ? answer.zxid() <= session.seenZxid : answer.zxid() < session.seenZxid) {
            throw Promise.SESSION_ORDER.broken(
                    describe(session, call, answer) + " after a reply at " + Zxid.toString(session.seenZxid));
        }
        boolean linearizable = ensemble.setup().linearizableReads && request instanceof Request.Read;
        long floor = isWrite ? call.committedBefore + 1 : linearizable ? call.committedBefore : call.shownBefore;
        if (answer.zxid() < floor) {
            throw Promise.LINEARIZABILITY.broken(describe(session, call, answer) + ", but was sent when nothing before "
                    + Zxid.toString(floor) + " would do");
        }
        if (!request.isAnsweredBy(answer, ledger, session.id)) {
            throw Promise.COMMITTED_REPLIES.broken(
                    describe(session, call, answer) + ", which is not what the history says");
        }
        shownByServer.merge(server.id(), answer.zxid(), Math::max);
        world.reached(isWrite ? Milestone.WRITE_ANSWERED : Milestone.READ_ANSWERED);
        if (isWrite && ledger.epochBegan(answer.zxid()) > call.sentAt) {
            world.reached(Milestone.WRITE_HELD_THROUGH_ELECTION);
        }
    }

    void checkRefusal(ClientSession session) {
        if (ledger.tree().session(session.id) != null) {
            throw Promise.NO_EARLY_EXPIRY.broken(session + " was called expired, but lives");
        }
    }

    /** Checks that a server had cause to close a connection, or to fall silent on it. */
    void checkDrop(ClientSession session, ServerProcess server, long dialledAt, boolean silently) {
        // One resume since it dialled is the connection's own, unless the connection opened the session.
        long displacedAt = session.resumedAt >= dialledAt && session.client.hasResumed()
                ? session.resumedBeforeAt
                : session.resumedAt;
        if (server.isEnding() || ledger.tree().session(session.id) == null || displacedAt >= dialledAt) {
            return;
        }
        boolean leaseRanOut = server.longestLapseSince(dialledAt) >= session.client.timeout() / 3;
        if (electionsAreShort || !(silently || leaseRanOut || server.hasRestoredSince(dialledAt))) {
            throw Promise.CONNECTIONS_KEPT.broken(
                    session + (silently ? " heard nothing from" : " was dropped by") + " a running server");
        }
        if (leaseRanOut && !silently) {
            world.reached(Milestone.LEASE_RAN_OUT);
        }
    }

    private void committed(Step step) {
        ClientSession session = sessions.get(step.txn().sessionId());
        if (step.txn() instanceof Txn.Write write) {
            write.changes().forEach(this::tookEffect);
        } else if (step.txn() instanceof Txn.Resumed && session != null) {
            world.reached(Milestone.SESSION_RESUMED);
            session.resumedBeforeAt = session.resumedAt;
            session.resumedAt = world.now();
        } else if (step.txn() instanceof Txn.Closed closed && closed.why() != SessionEnd.CLOSED && session != null) {
            world.reached(Milestone.SESSION_EXPIRED);
            checkExpiry(session, closed.why(), step.tree().zxid());
        }
    }

    private void tookEffect(Change change) {
        Slice data = change instanceof Change.Create create
                ? create.data()
                : change instanceof Change.SetData set ? set.data() : null;
        if (data == null || change.path().equals(Tree.CONFIG)) {
            return;
        }
        long serial = serialOf(data);
        Sent sent = requireNonNull(sentBySerial.get(serial), "a write that nobody sent");
        String problem = !doneSerials.add(serial)
                ? "twice"
                : serial < sent.session().lastSerial
                        ? "after a later one"
                        : doneSerials.contains(sent.after()) ? null : "without an earlier one";
        if (problem != null) {
            throw Promise.SESSION_ORDER.broken(
                    "a write to " + change.path() + " by " + sent.session() + " took effect " + problem);
        }
        sent.session().lastSerial = serial;
    }

    private void checkExpiry(ClientSession session, SessionEnd why, long zxid) {
        if (session.client.isConnectedWith(session)) {
            throw Promise.WARNED_BEFORE_EXPIRY.broken(session + " expired while its client was connected");
        }
        long timeout = session.client.timeout();
        // A server that is cut off goes on answering for a third of the timeout, and the leader cannot know of that.
        // The leader adds leaderTimeout before it overrules a session's server, but another server does not.
        long owner = requireNonNull(ledger.treeBefore(zxid).session(session.id))
                .attachment()
                .serverId();
        long margin = why == SessionEnd.ABANDONED
                ? World.millis(Setup.LEADER_TIMEOUT_MILLIS)
                : owner == session.renewedBy ? timeout : 0;
        long silence = world.now() - session.renewedAt;
        if (silence < Math.min(timeout, timeout * 2 / 3 + margin)) {
            throw Promise.NO_EARLY_EXPIRY.broken(
                    session + " expired " + NANOSECONDS.toMillis(silence) + " ms after a request that was answered");
        }
        if (world.now() - ledger.epochBegan(zxid) < timeout) {
            throw Promise.NO_EARLY_EXPIRY.broken(session + " did not get a full timeout from a new leader");
        }
    }

    private static long serialOf(Slice data) {
        return BigEndian.getLong(data.array(), data.offset());
    }

    private static String describe(ClientSession session, Call call, Answer answer) {
        return session + " had " + call + " answered with " + answer;
    }
}
