package io.paddock.benchmark;

import static io.paddock.benchmark.wire.WrongReplyException.expect;

import io.paddock.benchmark.wire.Driver;
import io.paddock.benchmark.wire.Ops;
import io.paddock.benchmark.wire.Script;
import io.paddock.benchmark.wire.Session;
import io.paddock.benchmark.wire.Value;
import io.paddock.wire.WireReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;

/** 4,000 sessions that watch one node, and one that changes it. */
final class Watchers {
    private static final int COUNT = 4_000;

    private final Driver driver;
    private final byte[] path;
    private final List<Session> writer;
    private final List<Session> watchers;
    private int version;
    private int notified;

    Watchers(Driver driver, List<InetSocketAddress> servers, String name) throws IOException {
        this.driver = driver;
        byte[] node = Ops.path(name);
        path = node;
        writer = driver.open(servers, 1);
        driver.create(writer.get(0), name);
        watchers = driver.open(servers, COUNT);
        writer.get(0)
                .follow(new Script(
                        (n, out) -> Ops.setData(out, node, Value.SMALL, n + 1),
                        (n, in) -> expect("version", n + 1, Ops.readVersion(in, Value.SMALL))));
        for (Session watcher : watchers) {
            watcher.follow(
                    new Script((n, out) -> Ops.getData(out, node, true), (n, in) -> Ops.checkData(in, Value.SMALL, n)));
            watcher.onEvent(this::count);
        }
    }

    /** Sets the watches, then times one change from its sending to the last notification. */
    double millisToNotifyAll() throws IOException {
        driver.exchange(watchers, 1, 1);
        expect("notifications", (long) version * COUNT, notified);
        version++;
        return Stopwatch.millis(() -> {
            driver.exchange(writer, 1, 1);
            driver.receiveUntil(() -> notified >= version * COUNT);
        });
    }

    private void count(WireReader event) {
        Ops.checkEvent(event, Ops.DATA_CHANGED, path);
        notified++;
    }
}
