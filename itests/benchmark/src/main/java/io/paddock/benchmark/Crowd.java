package io.paddock.benchmark;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.benchmark.wire.Driver;
import io.paddock.benchmark.wire.Ops;
import io.paddock.benchmark.wire.Script;
import io.paddock.benchmark.wire.Session;
import io.paddock.benchmark.wire.Value;
import io.paddock.harness.Server;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Fills a server: one parent with many children, and many sessions that each own an ephemeral node and watch it. */
final class Crowd implements Closeable {
    static final String WIDE = "/wide";

    private static final String OWNED = "/owned";
    private static final int WINDOW = 512;
    private static final long KEEP_ALIVE_NANOS = SECONDS.toNanos(8);

    private final Driver driver = new Driver();
    private final List<Session> sessions;
    private long heardNanos;

    Crowd(Server server, int nodes, int sessionCount) throws IOException {
        System.err.printf("Creating %,d nodes and %,d sessions%n", nodes, sessionCount);
        Session filler = driver.open(List.of(server.address()), 1).get(0);
        driver.create(filler, WIDE);
        driver.create(filler, OWNED);
        filler.follow(new Script(
                (n, out) -> Ops.create(out, child(WIDE, n), Value.SMALL),
                (n, in) -> Ops.checkCreated(in, child(WIDE, n))));
        driver.exchange(List.of(filler), nodes, WINDOW);
        driver.endSessions();
        sessions = driver.open(List.of(server.address()), sessionCount);
        for (int i = 0; i < sessionCount; i++) {
            byte[] own = child(OWNED, i);
            sessions.get(i)
                    .follow(new Script(
                            (n, out) -> Ops.createEphemeral(out, own, Value.SMALL),
                            (n, in) -> Ops.checkCreated(in, own)));
        }
        driver.exchange(sessions, 1, 1);
        for (int i = 0; i < sessionCount; i++) {
            byte[] own = child(OWNED, i);
            sessions.get(i)
                    .follow(new Script(
                            (n, out) -> Ops.getData(out, own, true), (n, in) -> Ops.checkData(in, Value.SMALL, 0)));
        }
        speak();
    }

    /** Call it often, and between measurements. */
    void keepAlive() throws IOException {
        if (System.nanoTime() - heardNanos > KEEP_ALIVE_NANOS) {
            speak();
        }
    }

    private void speak() throws IOException {
        heardNanos = System.nanoTime();
        driver.exchange(sessions, 1, 1);
    }

    private static byte[] child(String parent, int number) {
        return Ops.path(parent + "/node-" + number);
    }

    @Override
    public void close() throws IOException {
        driver.close();
    }
}
