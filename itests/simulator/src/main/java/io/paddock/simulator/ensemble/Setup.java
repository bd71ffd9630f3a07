package io.paddock.simulator.ensemble;

import static java.util.concurrent.TimeUnit.MICROSECONDS;

import io.paddock.quorum.membership.Membership;
import io.paddock.quorum.zab.Limits;
import io.paddock.quorum.zab.Settings;
import io.paddock.server.context.ServerSettings;
import java.time.Duration;
import java.util.Set;

/** How an ensemble is set up, and how fast its surroundings are. The defaults are sound and quick. */
public final class Setup {
    public static final int LEADER_TIMEOUT_MILLIS = 500;
    public static final int SHORTEST_SESSION_MILLIS = 1_000;
    public static final int LONGEST_SESSION_MILLIS = 60_000;

    public int voters = 3;
    public int observers;

    /** Servers that run, but that no member's file names. */
    public int strangers;

    public int lanes = 2;
    public boolean standaloneEnabled = true;
    public boolean reconfigEnabled;
    public boolean linearizableReads;

    /** Whether messages between servers pass through their wire format, which costs a third of a run's time. */
    public boolean encodesMessages = true;

    public int syncLimitMillis = 2_500;
    public Limits limits = new Limits(1 << 20, 8 << 20, 4 << 20, 1 << 20, 32 << 20, 4 << 10, 1);
    public long checkpointBytes = 1 << 30;

    /** The unsent bytes at which a client's socket is full. */
    public int socketBytes = 1 << 20;

    public long threadLatency = MICROSECONDS.toNanos(50);
    public long diskLatency = MICROSECONDS.toNanos(500);
    public long peerLatency = MICROSECONDS.toNanos(500);

    /** Sets the first zxid counter of every epoch, and keeps the other limits. */
    public void beginEpochsAt(long counter) {
        limits = new Limits(
                limits.batch(),
                limits.window(),
                limits.credit(),
                limits.recent(),
                limits.backlog(),
                limits.snapshotPart(),
                counter);
    }

    ServerSettings serverSettings() {
        return new ServerSettings(
                SHORTEST_SESSION_MILLIS,
                LONGEST_SESSION_MILLIS,
                LEADER_TIMEOUT_MILLIS,
                linearizableReads,
                true,
                false,
                false,
                false,
                Set.of());
    }

    Settings quorumSettings(long id, Membership file) {
        return new Settings(
                id,
                file,
                standaloneEnabled,
                reconfigEnabled,
                false,
                Duration.ofMillis(LEADER_TIMEOUT_MILLIS),
                Duration.ofMillis(syncLimitMillis),
                Duration.ofMillis(2L * syncLimitMillis));
    }

    @Override
    public String toString() {
        return voters + " voters, " + observers + " observers, " + strangers + " strangers, " + lanes
                + " lanes, standaloneEnabled=" + standaloneEnabled + ", reconfigEnabled=" + reconfigEnabled
                + ", linearizableReads=" + linearizableReads + ", syncLimit " + syncLimitMillis + " ms, " + limits
                + ", a checkpoint every " + checkpointBytes + " bytes";
    }
}
