package io.paddock.server.state;

import io.paddock.api.monitor.DurationMeter;
import io.paddock.api.monitor.Metric;
import io.paddock.api.replication.Role;
import io.paddock.internal.admin.SessionEnd;
import io.paddock.internal.monitor.Sizes;
import io.paddock.internal.monitor.ZooKeeperReports.Digest;
import io.paddock.server.context.Clock;
import io.paddock.tree.Step;
import io.paddock.tree.Txn;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Counts what the replica's thread does, by the batch. Any thread may read it. */
public final class ReplicaMeter {
    private static final int DIGEST_INTERVAL = 128;
    private static final int DIGESTS_KEPT = 1024;

    private record Proposal(long lastZxid, long atNanos) {}

    private final Clock clock;
    private final long startNanos;
    private final Deque<Proposal> awaitingQuorum = new ArrayDeque<>();
    private final Deque<Digest> digests = new ArrayDeque<>();
    private final DurationMeter recoveries = new DurationMeter();
    private final DurationMeter elections = new DurationMeter();
    private final DurationMeter quorumWaits = new DurationMeter();
    private boolean recovered;
    private boolean looking = true;
    private long lookingSinceNanos;
    private long lookingCount;
    private long proposed;
    private long committed;
    private long expired;
    private long restored;
    private Sizes proposalSizes = Sizes.NONE;

    ReplicaMeter(Clock clock) {
        this.clock = clock;
        this.startNanos = clock.nanos();
    }

    /** A replica has started, so the data has been recovered. */
    synchronized void started() {
        if (!recovered) {
            recovered = true;
            lookingSinceNanos = clock.nanos();
            recoveries.add(lookingSinceNanos - startNanos);
        }
    }

    synchronized void roleChanged(Role role) {
        awaitingQuorum.clear();
        if (role == Role.LOOKING && !looking) {
            lookingCount++;
            lookingSinceNanos = clock.nanos();
        } else if (role != Role.LOOKING && role != Role.STANDALONE && looking) {
            elections.add(clock.nanos() - lookingSinceNanos);
        }
        looking = role == Role.LOOKING;
    }

    synchronized void proposed(Batch batch) {
        int bytes = batch.entry().payload().length;
        proposalSizes = proposalSizes.plus(new Sizes(bytes, bytes, bytes));
        proposed += batch.steps().size();
        awaitingQuorum.add(new Proposal(batch.entry().last(), clock.nanos()));
    }

    synchronized void committed(Batch batch) {
        Proposal oldest = awaitingQuorum.peekFirst();
        if (oldest != null && oldest.lastZxid() == batch.entry().last()) {
            quorumWaits.add(
                    clock.nanos() - awaitingQuorum.removeFirst().atNanos(),
                    batch.steps().size());
        }
        for (Step step : batch.steps()) {
            if (step.tree().zxid() % DIGEST_INTERVAL == 0) {
                if (digests.size() == DIGESTS_KEPT) {
                    digests.removeFirst();
                }
                digests.add(new Digest(step.tree().zxid(), step.tree().digest()));
            }
            if (recovered && step.txn() instanceof Txn.Closed closed && isExpiry(closed.why())) {
                expired++;
            }
        }
        committed += recovered ? batch.steps().size() : 0;
    }

    private static boolean isExpiry(SessionEnd why) {
        return why == SessionEnd.EXPIRED || why == SessionEnd.ABANDONED;
    }

    synchronized void restored() {
        restored += recovered ? 1 : 0;
    }

    public Duration uptime() {
        return Duration.ofNanos(clock.nanos() - startNanos);
    }

    public synchronized Sizes proposalSizes() {
        return proposalSizes;
    }

    public synchronized void resetProposalSizes() {
        proposalSizes = Sizes.NONE;
    }

    public synchronized List<Digest> digests() {
        return List.copyOf(digests);
    }

    public synchronized List<Metric> metrics() {
        return List.of(
                new Metric.Counter("proposal_count", "Transactions proposed as leader.", proposed),
                new Metric.Counter("commit_count", "Transactions committed.", committed),
                new Metric.Counter(
                        "looking_count", "Times that this server lost its leader, or its lead.", lookingCount),
                new Metric.Counter("stale_sessions_expired", "Sessions of the ensemble that expired.", expired),
                new Metric.Counter("snap_count", "Times that this server caught up by a snapshot.", restored),
                new Metric.Timing("dbinittime", "Recovery of the data at start.", recoveries.read()),
                new Metric.Timing("election_time", "Spells without a leader, catching up included.", elections.read()),
                new Metric.Timing("quorum_ack_latency", "From proposal to commit, on the leader.", quorumWaits.read()));
    }
}
