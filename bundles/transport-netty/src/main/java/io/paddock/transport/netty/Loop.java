package io.paddock.transport.netty;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.netty.channel.Channel;
import io.netty.util.concurrent.EventExecutor;
import io.paddock.internal.LogLimiter;
import io.paddock.internal.transport.ClientService;
import io.paddock.internal.transport.Lane;
import io.paddock.internal.transport.Limit;
import io.paddock.internal.transport.Link;
import io.paddock.internal.transport.Receiver;
import io.paddock.internal.transport.Word;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the connections of one event loop share. It is made and used on that loop. */
final class Loop {
    /** The most that is read from one connection in one pass. */
    static final int READ_BYTES = 64 * 1024;

    private static final Logger LOG = LoggerFactory.getLogger(Loop.class);

    private final ClientService service;
    private final Executor tasks;
    private final Lane lane;
    private final EventExecutor thread;
    private final byte[] scratch = new byte[READ_BYTES];
    private final LogLimiter lines = new LogLimiter(System::nanoTime);
    private final Set<Channel> channels = new HashSet<>();
    private Future<?> nextTick;
    private boolean resting;

    Loop(ClientService service, EventExecutor thread) {
        this.service = service;
        tasks = task -> {
            try {
                thread.execute(task);
            } catch (RejectedExecutionException e) {
                LOG.trace("Dropped a task for a stopped loop", e);
            }
        };
        lane = service.openLane(tasks);
        this.thread = thread;
        nextTick = thread.schedule(this::tick, Lane.TICK_MILLIS, MILLISECONDS);
    }

    /** Input has come, which may start something that needs ticks. */
    void stir() {
        if (resting) {
            nextTick.cancel(false);
            scheduleTick(false);
        }
    }

    /** The array from which frames are lent. */
    byte[] scratch() {
        return scratch;
    }

    /** For every line that a client can cause at will. */
    LogLimiter lines() {
        return lines;
    }

    void reached(Limit limit) {
        service.limitCounts().add(limit);
    }

    void later(Runnable task) {
        tasks.execute(task);
    }

    /** Has {@link #close} close {@code channel}, which Netty does not always do when a loop stops. */
    void adopt(Channel channel) {
        channels.add(channel);
        channel.closeFuture().addListener(closed -> channels.remove(channel));
    }

    Optional<Word> word(String name) {
        return service.word(name);
    }

    Receiver accept(Link link) {
        return lane.accept(link);
    }

    void closePlainText() {
        for (Channel channel : List.copyOf(channels)) {
            Connection connection = channel.pipeline().get(Connection.class);
            if (connection != null && !connection.peer().secure()) {
                connection.abort();
            }
        }
    }

    void close() {
        resting = false;
        nextTick.cancel(false);
        try {
            lane.close();
        } finally {
            for (Channel channel : List.copyOf(channels)) {
                var unused = channel.close();
            }
        }
    }

    private void tick() {
        try {
            lane.tick();
        } catch (RuntimeException | Error e) {
            // Left to escape, it would silently end the ticks.
            LOG.error("A lane failed in its tick", e);
        }
        scheduleTick(lane.isAtRest());
    }

    private void scheduleTick(boolean atRest) {
        resting = atRest;
        nextTick = thread.schedule(this::tick, atRest ? Lane.RESTING_TICK_MILLIS : Lane.TICK_MILLIS, MILLISECONDS);
    }
}
