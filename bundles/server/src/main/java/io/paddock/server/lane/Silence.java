package io.paddock.server.lane;

import io.paddock.server.session.SessionTimer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** How long one client has been silent. Signs of life are gathered, and wind its session's timer once a turn. */
final class Silence {
    private @Nullable SessionTimer timer;
    private boolean broken;
    private long sinceNanos;

    /** Without a timer, a commit that this lane has yet to see has moved or ended the session. */
    void countFor(@Nullable SessionTimer sessionTimer, LongSupplier laneReadUpToNanos) {
        timer = sessionTimer;
        if (sessionTimer != null) {
            sessionTimer.readBy(laneReadUpToNanos);
        }
        heard();
    }

    void heard() {
        broken = true;
    }

    /** Returns false if the client was heard too late, and must not be answered. */
    boolean endTurn(long nowNanos) {
        if (!broken) {
            return true;
        }
        broken = false;
        sinceNanos = nowNanos;
        return timer == null || timer.heard(nowNanos);
    }

    /** Counts afresh, without winding the timer. */
    void restart(long nowNanos) {
        sinceNanos = nowNanos;
    }

    long sinceNanos() {
        return sinceNanos;
    }

    /** From now on the timer runs by the clock alone. */
    void connectionClosed(long nowNanos) {
        endTurn(nowNanos);
        if (timer != null) {
            timer.readBy(null);
        }
    }
}
