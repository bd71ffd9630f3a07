package io.paddock.simulator.world;

import java.util.ArrayDeque;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Predicate;

/** One direction of a connection. Like TCP it keeps the order: what cannot pass holds up all that is behind it. */
public final class Pipe<T> {
    private record Parcel<T>(long dueAt, T content) {}

    private final World world;
    private final LongSupplier typicalLatency;
    private final Predicate<T> mayPass;
    private final Consumer<T> farEnd;
    private final ArrayDeque<Parcel<T>> parcels = new ArrayDeque<>();
    private long lastSentAt = -1;
    private long lastDueAt;
    private boolean moving;

    public Pipe(World world, LongSupplier typicalLatency, Predicate<T> mayPass, Consumer<T> farEnd) {
        this.world = world;
        this.typicalLatency = typicalLatency;
        this.mayPass = mayPass;
        this.farEnd = farEnd;
    }

    public void send(T content) {
        // What is sent together mostly arrives together.
        if (lastSentAt != world.now() || world.oneIn(8)) {
            lastDueAt = Math.max(lastDueAt, world.now() + world.latency(typicalLatency.getAsLong()));
        }
        lastSentAt = world.now();
        parcels.add(new Parcel<>(lastDueAt, content));
        if (parcels.size() == 1) {
            retry();
        }
    }

    /** Loses whatever is on its way. */
    public void clear() {
        parcels.clear();
    }

    /** Tries again what could not pass. */
    public void retry() {
        if (!moving && !parcels.isEmpty()) {
            moving = true;
            world.after(Math.max(0, parcels.element().dueAt() - world.now()), this::deliver);
        }
    }

    private void deliver() {
        while (!parcels.isEmpty() && parcels.element().dueAt() <= world.now()) {
            if (!mayPass.test(parcels.element().content())) {
                moving = false;
                return;
            }
            farEnd.accept(parcels.remove().content());
        }
        moving = false;
        retry();
    }
}
