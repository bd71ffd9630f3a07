package io.paddock.benchmark;

import static io.paddock.benchmark.Row.number;
import static io.paddock.benchmark.Run.CONNECTIONS;
import static io.paddock.benchmark.Run.WINDOW;
import static io.paddock.benchmark.Run.follow;

import io.paddock.benchmark.wire.DataSet;
import io.paddock.benchmark.wire.Driver;
import io.paddock.benchmark.wire.Folder;
import io.paddock.benchmark.wire.Keys;
import io.paddock.benchmark.wire.Ops;
import io.paddock.benchmark.wire.Session;
import io.paddock.benchmark.wire.Tickets;
import io.paddock.benchmark.wire.Value;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Loads in which the point is the nodes: their paths, values, ACLs or number. */
final class NodeLoads {
    private static final int DEPTH = 20;
    private static final int NAME_LENGTH = 50;
    private static final int HEAVY_CONNECTIONS = 4;
    private static final int HEAVY_BYTES_IN_FLIGHT = 2_000_000;

    private NodeLoads() {}

    static void guarded(Run run) throws IOException {
        List<Session> sessions = run.open(CONNECTIONS);
        List<Folder> folders = run.folders(sessions, "", Value.SMALL);
        follow(sessions, i -> folders.get(i).guarding());
        run.driver().exchange(sessions, Folder.NODES, 1);
        follow(sessions, i -> folders.get(i).readsAndWrites(10));
        run.saturate(Row.rate("90% reads under a digest ACL"), sessions, WINDOW);
    }

    static void deep(Run run) throws IOException {
        String parent = run.newParent();
        Session builder = run.open(1).get(0);
        for (int level = 0; level < DEPTH; level++) {
            parent += "/" + Character.toString('a' + level).repeat(NAME_LENGTH);
            run.driver().create(builder, parent);
        }
        List<Session> sessions = run.open(CONNECTIONS);
        List<Folder> folders = run.folders(sessions, parent, Value.SMALL);
        follow(sessions, i -> folders.get(i).readsAndWrites(10));
        run.saturate(Row.rate("Paths of 23 names and 1 KB: 90% reads"), sessions, WINDOW);
        follow(sessions, i -> folders.get(i).createsAndDeletes());
        run.saturate(Row.rate("Paths of 23 names and 1 KB: create and delete"), sessions, WINDOW);
    }

    static void sequential(Run run) throws IOException {
        String parent = run.newParent();
        List<Session> sessions = run.open(CONNECTIONS);
        follow(sessions, i -> new Tickets(parent).script());
        run.saturate(Row.rate("Sequential create and delete under one parent"), sessions, WINDOW);
    }

    static void emptyValues(Run run) throws IOException {
        values(run, "Empty values", Value.EMPTY, CONNECTIONS, WINDOW);
    }

    static void heavyValues(Run run) throws IOException {
        for (int size : List.of(100_000, 1_000_000)) {
            values(
                    run,
                    "Values of " + number(size) + " B",
                    new Value(size),
                    HEAVY_CONNECTIONS,
                    HEAVY_BYTES_IN_FLIGHT / size);
        }
    }

    private static void values(Run run, String title, Value value, int connections, int window) throws IOException {
        List<Session> sessions = run.open(connections);
        List<Folder> folders = run.folders(sessions, "", value);
        follow(sessions, i -> folders.get(i).readsAndWrites(100));
        run.saturate(Row.rate(title + ": setData"), sessions, window);
        follow(sessions, i -> folders.get(i).readsAndWrites(0));
        run.saturate(Row.rate(title + ": getData"), sessions, window);
        follow(sessions, i -> folders.get(i).tearDown());
        run.driver().exchange(sessions, Folder.NODES, WINDOW);
        run.driver().endSessions();
    }

    static void randomKeys(Run run, int... sizes) throws IOException {
        for (int nodes : sizes) {
            Keys keys = run.site().tree(nodes).keys();
            List<Session> sessions = run.open(CONNECTIONS);
            String title = "Random keys among " + number(nodes);
            follow(sessions, i -> keys.atRandom(100, i, CONNECTIONS));
            run.saturate(Row.rate(title + ": setData"), sessions, WINDOW);
            follow(sessions, i -> keys.atRandom(0, i, CONNECTIONS));
            run.saturate(Row.rate(title + ": getData"), sessions, WINDOW);
            run.driver().endSessions();
        }
    }

    static void families(Run run) throws IOException {
        for (int children : List.of(100_000, 1_000_000)) {
            var family = new DataSet(run.site().newName(), children, true);
            String title = "One parent of " + number(children);
            Session owner = run.open(1).get(0);
            run.reportRate(
                    Row.rate(title + ": filling it, in multis"), children, () -> family.create(run.driver(), owner));
            run.reportMedian(
                    Row.time(title + ": getChildren after a change"), () -> millisToList(run.driver(), owner, family));
            List<Session> sessions = run.open(CONNECTIONS);
            follow(sessions, i -> Folder.createsAndDeletes(family.root() + "/node-" + i + "-", Value.SMALL));
            run.saturate(Row.rate(title + ": create and delete"), sessions, WINDOW);
            run.driver().endSessions();
        }
    }

    /** A child comes and goes first, so that no server can answer with its last listing. */
    private static double millisToList(Driver driver, Session session, DataSet family) throws IOException {
        String visitor = family.root() + "/visitor";
        driver.create(session, visitor);
        driver.call(session, out -> Ops.delete(out, Ops.path(visitor)), in -> {});
        var arrival = new AtomicLong();
        long start = System.nanoTime();
        driver.call(session, out -> Ops.getChildren(out, Ops.path(family.root())), in -> {
            arrival.set(System.nanoTime());
            family.checkListing(in);
        });
        return (arrival.get() - start) / 1e6;
    }
}
