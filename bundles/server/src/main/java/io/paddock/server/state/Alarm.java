package io.paddock.server.state;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.replication.StateMachine;
import io.paddock.server.context.Context;

/** Asks the replica for a tick between its regular ones, unless one that is soon enough has been asked for. */
final class Alarm {
    /** The time between ticks for work that is always due. */
    static final long PAUSE_NANOS = MILLISECONDS.toNanos(50);

    private static final long TICK_NANOS = MILLISECONDS.toNanos(StateMachine.TICK_MILLIS);
    private static final long PRECISION_NANOS = MILLISECONDS.toNanos(1);

    private final Context context;
    private boolean set;
    private long dueNanos;

    Alarm(Context context) {
        this.context = context;
    }

    void ringIn(long delayNanos) {
        if (delayNanos >= TICK_NANOS) {
            return;
        }
        long wanted = context.clock().nanos() + delayNanos;
        if (!set || dueNanos - wanted > PRECISION_NANOS) {
            set = true;
            dueNanos = wanted;
            context.replica().ifPresent(replica -> replica.tickAfter(delayNanos));
        }
    }

    /** Call this at each tick, before {@link #ringIn}. */
    void ticked() {
        set &= dueNanos - context.clock().nanos() > PRECISION_NANOS;
    }
}
