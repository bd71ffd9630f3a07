package io.paddock.server.context;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Replica;
import io.paddock.internal.LogLimiter;
import io.paddock.server.limits.Limiter;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The few things that the replica's thread and every lane share. Any thread may use it. */
public final class Context {
    private final Clock clock;
    private final RandomGenerator random;
    private final Halt halt;
    private final LogLimiter clientLines;
    private final Limiter limiter;

    private volatile ServerSettings settings;
    private volatile @Nullable Replica replica;
    private volatile long serverId;

    /** {@code random} makes session passwords, so outside tests it must be a secure one. */
    public Context(ServerSettings settings, Clock clock, RandomGenerator random, Halt halt) {
        this.halt = halt;
        this.clientLines = new LogLimiter(clock::nanos);
        this.limiter = new Limiter(clientLines);
        this.settings = settings;
        this.clock = clock;
        this.random = random;
    }

    public Clock clock() {
        return clock;
    }

    public RandomGenerator random() {
        return random;
    }

    public Halt halt() {
        return halt;
    }

    /** For every line that a client can cause at will. */
    public LogLimiter clientLines() {
        return clientLines;
    }

    public Limiter limiter() {
        return limiter;
    }

    public ServerSettings settings() {
        return settings;
    }

    public void configure(ServerSettings changed) {
        settings = changed;
    }

    public long serverId() {
        return serverId;
    }

    public void assign(long id) {
        serverId = id;
    }

    public Optional<Replica> replica() {
        return Optional.ofNullable(replica);
    }

    public void connect(@Nullable Replica running) {
        replica = running;
    }

    /** Sends requests towards the leader. They may be lost; whoever needs them sends them again at the next role. */
    public void submit(byte[] requests) {
        Replica running = replica;
        if (running != null) {
            running.submit(requests);
        }
    }
}
