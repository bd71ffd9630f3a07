package io.paddock.benchmark;

import static io.paddock.benchmark.Row.number;
import static io.paddock.benchmark.Run.follow;
import static io.paddock.benchmark.wire.WrongReplyException.expect;

import io.paddock.benchmark.wire.DataSet;
import io.paddock.benchmark.wire.Driver;
import io.paddock.benchmark.wire.Ops;
import io.paddock.benchmark.wire.Script;
import io.paddock.benchmark.wire.Session;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/** Loads in which the point is the number of watches, or of the events that they bring. */
final class WatchLoads {
    private static final int WATCHERS = 10;
    private static final int WINDOW = 100;
    private static final int SUBTREE = 10_000;

    private WatchLoads() {}

    /** Each node has one watch, and ten sessions share them. */
    static void oneShot(Run run) throws IOException {
        oneShot(run.rehearsal(), 100_000);
        oneShot(run, 100_000);
        oneShot(run, 1_000_000);
    }

    private static void oneShot(Run run, int nodes) throws IOException {
        DataSet tree = run.site().tree(nodes);
        String title = number(nodes) + " watches";
        List<Session> watchers = run.open(WATCHERS);
        follow(watchers, i -> tree.keys().watching(i, WATCHERS));
        run.reportRate(
                Row.rate(title + ": setting them"),
                nodes,
                () -> run.driver().exchange(watchers, nodes / WATCHERS, WINDOW));
        fire(run, Row.rate(title + ": firing them"), tree, watchers, WATCHERS);
    }

    static void recursive(Run run) throws IOException {
        recursive(run.rehearsal(), 10);
        recursive(run, 5);
        recursive(run, 50);
    }

    private static void recursive(Run run, int count) throws IOException {
        DataSet tree = run.site().tree(SUBTREE);
        List<Session> watchers = run.open(count);
        watchRecursively(run.driver(), watchers, tree.root());
        fire(run, Row.rate(count + " recursive watches on " + number(SUBTREE) + " nodes: events"), tree, watchers, 1);
    }

    static void watchRecursively(Driver driver, List<Session> watchers, String root) throws IOException {
        var script = new Script(
                (n, out) -> Ops.watchRecursively(out, Ops.path(root)),
                (n, in) -> expect("error code", 0, in.readInt()));
        follow(watchers, i -> script);
        driver.exchange(watchers, 1, 1);
    }

    /** Changes every node. Each watcher must hear of one in {@code stride}, in the order of the changes. */
    private static void fire(Run run, Row row, DataSet tree, List<Session> watchers, int stride) throws IOException {
        long events = (long) tree.nodes() / stride * watchers.size();
        var heard = new AtomicLong();
        for (int i = 0; i < watchers.size(); i++) {
            var next = new AtomicInteger(i % stride);
            watchers.get(i).onEvent(event -> {
                Ops.checkEvent(event, Ops.DATA_CHANGED, tree.path(next.getAndAdd(stride)));
                heard.incrementAndGet();
            });
        }
        Session writer = run.open(1).get(0);
        run.reportRate(row, events, () -> {
            tree.changeAll(run.driver(), writer);
            run.driver().receiveUntil(() -> heard.get() >= events);
        });
        run.driver().endSessions();
        expect("notifications", events, heard.get());
    }
}
