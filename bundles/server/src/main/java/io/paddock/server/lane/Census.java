package io.paddock.server.lane;

import io.paddock.internal.admin.Sessions;
import io.paddock.internal.monitor.ConnectionStatus;
import io.paddock.internal.monitor.Traffic;
import io.paddock.server.status.Sampler;
import io.paddock.server.status.Tally;
import io.paddock.server.status.TrafficMeter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Reads a lane's state for other threads, by tasks on its loop. A long job is cut into slices, between which the loop
 * serves its clients, and all that need not happen there is left to the caller.
 */
public final class Census {
    /** How many connections or watches one task looks at. */
    private static final int SLICE = 1_000;

    /** A lane's counts at one moment. */
    public record Counts(Traffic traffic, Map<Tally, Long> tallies, long waitingSyncs) {
        public static final Counts NONE = new Counts(Traffic.NONE, Map.of(), 0);

        public Counts plus(Counts other) {
            Map<Tally, Long> both = new EnumMap<>(Tally.class);
            both.putAll(tallies);
            other.tallies.forEach((tally, count) -> both.merge(tally, count, Long::sum));
            return new Counts(traffic.plus(other.traffic), both, waitingSyncs + other.waitingSyncs);
        }
    }

    /** One session's watches, as they were. They are put into words on the thread that gets them. */
    public record Watching(long sessionId, Supplier<List<Sessions.Watch>> watches) {}

    private final LaneTools tools;
    private final Collection<Connection> connections;
    private final Map<Long, Connection> bySession;
    private volatile Counts lastCounts = Counts.NONE;

    Census(LaneTools tools, Collection<Connection> connections, Map<Long, Connection> bySession) {
        this.bySession = bySession;
        this.tools = tools;
        this.connections = connections;
    }

    public CompletableFuture<Counts> counts() {
        return CompletableFuture.supplyAsync(this::count, tools.loop());
    }

    /** What {@link #counts} last gave, for when the lane does not answer. */
    public Counts lastCounts() {
        return lastCounts;
    }

    private Counts count() {
        TrafficMeter meter = tools.meter();
        Map<Tally, Long> tallies = new EnumMap<>(Tally.class);
        for (Tally tally : Tally.values()) {
            tallies.put(tally, meter.read(tally));
        }
        Traffic traffic = meter.read(
                connections.size(), tools.intake().requests(), tools.watches().count());
        long syncs = traffic.outstanding() == 0
                ? 0
                : connections.stream().mapToLong(Connection::waitingSyncs).sum();
        lastCounts = new Counts(traffic, tallies, syncs);
        return lastCounts;
    }

    public CompletableFuture<List<ConnectionStatus>> connections() {
        return visit(Connection::status, connection -> 1);
    }

    public CompletableFuture<List<Watching>> watches() {
        return visit(Connection::watching, connection -> 1 + connection.watchedPaths());
    }

    /** The connections that have a session, with its id. */
    public CompletableFuture<List<Map.Entry<Long, Sessions.Connected>>> sessions() {
        return CompletableFuture.supplyAsync(
                () -> bySession.entrySet().stream()
                        .map(each -> Map.entry(each.getKey(), each.getValue().describe()))
                        .toList(),
                tools.loop());
    }

    public CompletableFuture<List<Watching>> watchesOf(long sessionId) {
        return CompletableFuture.supplyAsync(
                () -> Stream.ofNullable(bySession.get(sessionId))
                        .map(Connection::watching)
                        .toList(),
                tools.loop());
    }

    public CompletableFuture<List<Sampler.Sample>> samples() {
        return CompletableFuture.supplyAsync(tools.meter().sampler()::samples, tools.loop());
    }

    public CompletableFuture<Void> resetTraffic() {
        return CompletableFuture.runAsync(tools.meter()::reset, tools.loop());
    }

    public CompletableFuture<Void> resetConnections() {
        return CompletableFuture.runAsync(
                () -> connections.forEach(connection -> connection.meter().reset()), tools.loop());
    }

    private <T> CompletableFuture<List<T>> visit(Function<Connection, T> read, ToIntFunction<Connection> cost) {
        return CompletableFuture.supplyAsync(() -> new ArrayList<>(connections).iterator(), tools.loop())
                .thenCompose(left -> visit(left, new ArrayList<>(), read, cost));
    }

    private <T> CompletableFuture<List<T>> visit(
            Iterator<Connection> left, List<T> found, Function<Connection, T> read, ToIntFunction<Connection> cost) {
        var done = new CompletableFuture<List<T>>();
        tools.loop().execute(new Runnable() {
            @Override
            public void run() {
                for (int spent = 0; spent < SLICE && left.hasNext(); ) {
                    Connection connection = left.next();
                    spent += cost.applyAsInt(connection);
                    found.add(read.apply(connection));
                }
                if (left.hasNext()) {
                    tools.loop().execute(this);
                } else {
                    done.complete(found);
                }
            }
        });
        return done;
    }
}
