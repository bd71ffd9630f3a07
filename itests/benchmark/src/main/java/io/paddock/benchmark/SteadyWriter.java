package io.paddock.benchmark;

import io.paddock.benchmark.wire.Driver;
import io.paddock.benchmark.wire.Ops;
import io.paddock.benchmark.wire.Session;
import io.paddock.benchmark.wire.Value;
import io.paddock.benchmark.wire.WrongReplyException;
import io.paddock.harness.Await;
import io.paddock.wire.WireReader;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;

/**
 * A client on a thread of its own that writes one node through one server. When dropped, it resumes its session there
 * as soon as it can, with none of a real client's back-off.
 */
final class SteadyWriter {
    record Outcome(double longestGapMillis, boolean dropped) {}

    private static final Duration BETWEEN_WRITES = Duration.ofMillis(1);

    private final InetSocketAddress server;
    private final byte[] path;
    private final CompletableFuture<Boolean> writing = new CompletableFuture<>();
    private final CompletableFuture<Outcome> outcome = new CompletableFuture<>();
    private volatile boolean measuring;
    private volatile boolean finishing;
    private int version;
    private int writesInDoubt;

    SteadyWriter(InetSocketAddress server, String name) {
        this.server = server;
        path = Ops.path(name);
    }

    /** Returns once the node exists. */
    void start() {
        var thread = new Thread(this::run, "writer");
        thread.setDaemon(true);
        thread.start();
        CompletableFuture.anyOf(writing, outcome).join();
    }

    void startMeasuring() {
        measuring = true;
    }

    /** Waits for the success of a write that is sent from now on. */
    Outcome finish() {
        finishing = true;
        return outcome.join();
    }

    private void run() {
        try (var driver = new Driver()) {
            Outcome result = write(driver);
            driver.endSessions();
            outcome.complete(result);
        } catch (IOException | RuntimeException | AssertionError e) {
            outcome.completeExceptionally(e);
        }
    }

    private Outcome write(Driver driver) throws IOException {
        Session session = driver.openWhenServing(server, null);
        driver.call(session, out -> Ops.create(out, path, Value.SMALL), in -> Ops.checkCreated(in, path));
        writing.complete(true);
        long lastSuccess = System.nanoTime();
        long longestGap = 0;
        boolean dropped = false;
        while (true) {
            boolean last = finishing;
            try {
                driver.call(session, out -> Ops.setData(out, path, Value.SMALL, version + 1), this::checkVersion);
            } catch (IOException lost) {
                dropped = true;
                writesInDoubt++;
                session.close();
                session = driver.openWhenServing(server, session);
                continue;
            }
            long now = System.nanoTime();
            longestGap = measuring ? Math.max(longestGap, now - lastSuccess) : 0;
            lastSuccess = now;
            if (last) {
                return new Outcome(longestGap / 1e6, dropped);
            }
            Await.pause(BETWEEN_WRITES);
        }
    }

    /** No acknowledged write may be lost or applied twice. One whose connection dropped may or may not count. */
    private void checkVersion(WireReader reply) {
        int actual = Ops.readVersion(reply, Value.SMALL);
        if (actual <= version || actual > version + 1 + writesInDoubt) {
            throw new WrongReplyException("Version %d followed version %d, with %d writes in doubt"
                    .formatted(actual, version, writesInDoubt));
        }
        version = actual;
        writesInDoubt = 0;
    }
}
