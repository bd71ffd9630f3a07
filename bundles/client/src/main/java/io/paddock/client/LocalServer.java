package io.paddock.client;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.acl.Identity;
import io.paddock.client.session.Dialer;
import io.paddock.internal.transport.ClientService;
import io.paddock.internal.transport.Lane;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The loop of the in-process clients, and their lane. A lane follows every commit, so it is open only while in use. */
final class LocalServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LocalServer.class);

    private final ScheduledThreadPoolExecutor loop =
            new ScheduledThreadPoolExecutor(1, task -> new Thread(task, "paddock-clients"));
    private volatile @Nullable ClientService service;
    private volatile int requestLimit;
    private @Nullable OpenLane open;

    LocalServer() {
        loop.setRemoveOnCancelPolicy(true);
        // A thread keeps alive the classes of whoever starts it, so that must not be a client's bundle.
        loop.prestartCoreThread();
    }

    ScheduledExecutorService loop() {
        return loop;
    }

    void limitRequests(int bytes) {
        requestLimit = bytes;
    }

    /** Moves the clients to {@code next}, and returns once the earlier server is no longer in use. */
    void use(@Nullable ClientService next) {
        boolean wasInUse = service != null;
        service = next;
        if (wasInUse && !loop.isShutdown()) {
            CompletableFuture.runAsync(this::closeLane, loop).join();
        }
    }

    Dialer dialer(List<Identity> identities) {
        return new Dialer() {
            @Override
            public Optional<Line> dial(Listener listener) {
                ClientService server = service;
                if (open == null && server != null) {
                    open = new OpenLane(server);
                }
                return Optional.ofNullable(open).map(lane -> lane.connect(identities, listener));
            }

            @Override
            public int requestLimit() {
                return requestLimit;
            }
        };
    }

    private void closeLane() {
        if (open != null) {
            open.ticks.cancel(false);
            open.lane.close();
            open = null;
        }
    }

    private void execute(Runnable task) {
        try {
            loop.execute(() -> {
                try {
                    task.run();
                } catch (RuntimeException e) {
                    LOG.error("A task of the in-process clients failed", e);
                }
            });
        } catch (RejectedExecutionException stopped) {
            // A lane expects a stopped loop to drop its tasks.
        }
    }

    /** Call it once every client has ended. */
    @Override
    public void close() {
        use(null);
        loop.shutdown();
    }

    private final class OpenLane {
        private final Lane lane;
        private final Future<?> ticks;
        private int links;

        OpenLane(ClientService server) {
            lane = server.openLane(LocalServer.this::execute);
            ticks = loop.scheduleWithFixedDelay(
                    () -> execute(lane::tick), Lane.TICK_MILLIS, Lane.TICK_MILLIS, MILLISECONDS);
        }

        Dialer.Line connect(List<Identity> identities, Dialer.Listener listener) {
            links++;
            var link = new MemoryLink(LocalServer.this::execute, identities, listener, () -> {
                if (--links == 0 && equals(open)) {
                    closeLane();
                }
            });
            link.join(lane);
            return link;
        }
    }
}
