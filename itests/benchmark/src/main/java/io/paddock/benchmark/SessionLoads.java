package io.paddock.benchmark;

import static io.paddock.benchmark.Row.number;
import static io.paddock.benchmark.Run.follow;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.benchmark.wire.Driver;
import io.paddock.benchmark.wire.Keys;
import io.paddock.benchmark.wire.Ops;
import io.paddock.benchmark.wire.Script;
import io.paddock.benchmark.wire.Session;
import io.paddock.benchmark.wire.Value;
import io.paddock.benchmark.wire.WrongReplyException;
import io.paddock.wire.Slice;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** Loads in which the point is the sessions: many, short-lived or expiring. */
final class SessionLoads {
    private static final List<Integer> CROWDS = List.of(1_000, 10_000);
    private static final int CHURNING_AT_ONCE = 32;
    private static final int JOINING_AT_ONCE = 500;

    /** The least that servers grant with a tick of 2 s. */
    private static final Duration SHORT_TIMEOUT = Duration.ofSeconds(4);

    private SessionLoads() {}

    static void connections(Run run) throws IOException {
        connections(run.rehearsal(), 3_000);
        for (int count : CROWDS) {
            connections(run, count);
        }
    }

    private static void connections(Run run, int count) throws IOException {
        Keys keys = run.site().tree(Collections.max(CROWDS)).keys();
        String title = number(count) + " connections";
        var sessions = new ArrayList<Session>();
        run.reportRate(Row.rate(title + ": opening them"), count, () -> sessions.addAll(run.open(count)));
        follow(sessions, i -> keys.atRandom(10, i, count));
        run.saturate(Row.rate(title + ": 90% reads, blocking"), sessions, 1);
        run.driver().endSessions();
    }

    static void churn(Run run) throws IOException {
        String parent = run.newParent();
        run.driver().endSessions();
        run.reportMedian(Row.rate("Sessions that open, make an ephemeral node and close"), () -> {
            double millis = Stopwatch.millis(() -> {
                // A name is free again only if the close of its last owner took the node.
                createEphemerals(run.driver(), run.open(CHURNING_AT_ONCE), parent, 0);
                run.driver().endSessions();
            });
            return CHURNING_AT_ONCE * 1000 / millis;
        });
    }

    static void expiry(Run run) throws IOException {
        for (int count : CROWDS) {
            run.figures()
                    .add(
                            Row.time(
                                    number(count) + " sessions expire: from their timeout to the last node's deletion"),
                            millisToExpire(run, count));
            run.driver().endSessions();
        }
    }

    private static double millisToExpire(Run run, int count) throws IOException {
        String parent = run.newParent();
        try (var doomed = new Driver()) {
            var sessions = new ArrayList<Session>();
            long heard = System.nanoTime();
            while (sessions.size() < count) {
                List<Session> joining = doomed.open(run.site().addresses(), JOINING_AT_ONCE, SHORT_TIMEOUT);
                createEphemerals(doomed, joining, parent, sessions.size());
                sessions.addAll(joining);
                if (System.nanoTime() - heard > SHORT_TIMEOUT.toNanos() / 4) {
                    heard = System.nanoTime();
                    speak(doomed, sessions, parent);
                }
            }
            Session witness = run.open(1).get(0);
            var gone = new BitSet();
            witness.onEvent(event -> {
                Slice path = Ops.readEvent(event, Ops.NODE_DELETED);
                int skipped = parent.length() + 1;
                gone.set(Integer.parseInt(
                        new String(path.array(), path.offset() + skipped, path.length() - skipped, UTF_8)));
            });
            WatchLoads.watchRecursively(run.driver(), List.of(witness), parent);
            long due = System.nanoTime() + SHORT_TIMEOUT.toNanos();
            speak(doomed, sessions, parent);
            run.driver().receiveUntil(() -> !gone.isEmpty());
            if (System.nanoTime() - due < 0) {
                throw new WrongReplyException("A session expired before its timeout");
            }
            run.driver().receiveUntil(() -> gone.nextClearBit(0) == count);
            return (System.nanoTime() - due) / 1e6;
        }
    }

    private static void speak(Driver driver, List<Session> sessions, String parent) throws IOException {
        var script = new Script(
                (n, out) -> Ops.getData(out, Ops.path(parent), false), (n, in) -> Ops.checkData(in, Value.SMALL, 0));
        follow(sessions, i -> script);
        driver.exchange(sessions, 1, 1);
    }

    private static void createEphemerals(Driver driver, List<Session> sessions, String parent, int first)
            throws IOException {
        follow(sessions, i -> {
            byte[] own = Ops.path(parent + "/" + (first + i));
            return new Script(
                    (n, out) -> Ops.createEphemeral(out, own, Value.SMALL), (n, in) -> Ops.checkCreated(in, own));
        });
        driver.exchange(sessions, 1, 1);
    }
}
