package io.paddock.benchmark;

import static io.paddock.benchmark.wire.WrongReplyException.expect;

import io.paddock.benchmark.wire.Driver;
import io.paddock.benchmark.wire.Ops;
import io.paddock.benchmark.wire.Script;
import io.paddock.benchmark.wire.Session;
import io.paddock.benchmark.wire.Value;
import io.paddock.harness.Server;
import java.io.IOException;
import java.util.List;

/** Drills on one server that has just started: empty, and with a million nodes. */
final class ColdStarts {
    private static final int NODES = 1_000_000;
    private static final int NODES_PER_PARENT = 1_000;
    private static final int WINDOW = 1_000;
    private static final String ROOT = "/million";

    private ColdStarts() {}

    static void empty(Server server, int trials, Figures figures) throws IOException {
        for (int trial = 0; trial < trials; trial++) {
            try (var driver = new Driver()) {
                figures.add(Row.START, Stopwatch.millis(() -> start(server, driver)));
            }
            server.wipe();
        }
    }

    /** {@code server} must have {@link LiveMemory#JVM_FLAG}. */
    static void million(Server server, int trials, Figures figures) throws IOException {
        long emptyBytes = liveBytesWhenEmpty(server);
        byte[] root = Ops.path(ROOT);
        try (var driver = new Driver()) {
            Session session = start(server, driver);
            double millis = fill(driver, session, NODES);
            figures.add(Row.MILLION_CREATES, NODES * 1000.0 / millis);
            figures.add(Row.MILLION_MEMORY, (double) (LiveMemory.bytes(server.pid()) - emptyBytes) / NODES);
        }
        for (int trial = 0; trial < trials; trial++) {
            restart(server, root, figures);
        }
    }

    private static void restart(Server server, byte[] root, Figures figures) throws IOException {
        server.kill();
        try (var driver = new Driver()) {
            double millis = Stopwatch.millis(() -> driver.call(
                    start(server, driver),
                    out -> Ops.getData(out, path(NODES - 1), false),
                    in -> Ops.checkData(in, Value.SMALL, 0)));
            driver.call(
                    driver.openWhenServing(server.address(), null),
                    out -> Ops.countDescendants(out, root),
                    in -> expect("a node count of", NODES, in.readInt()));
            figures.add(Row.MILLION_RESTART, millis);
        }
    }

    /** Returns the milliseconds that it took. */
    static double fill(Driver driver, Session session, int nodes) throws IOException {
        driver.create(session, ROOT);
        session.follow(new Script(
                (n, out) -> Ops.create(out, path(n), Value.SMALL), (n, in) -> Ops.checkCreated(in, path(n))));
        return Stopwatch.millis(() -> driver.exchange(List.of(session), nodes, WINDOW));
    }

    /** It takes a process of its own, since the full collection shrinks the heap and would slow the creates. */
    private static long liveBytesWhenEmpty(Server server) throws IOException {
        try (var driver = new Driver()) {
            start(server, driver);
            long bytes = LiveMemory.bytes(server.pid());
            server.wipe();
            return bytes;
        }
    }

    private static Session start(Server server, Driver driver) throws IOException {
        return driver.openWhenServing(server.start().address(), null);
    }

    /** Every thousandth node is the parent of the 999 after it. */
    static byte[] path(int n) {
        String parent = ROOT + "/group-" + n / NODES_PER_PARENT;
        return Ops.path(n % NODES_PER_PARENT == 0 ? parent : parent + "/node-" + n);
    }
}
