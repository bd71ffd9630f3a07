package io.paddock.journal;

import io.paddock.api.replication.Entry;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;

/** Weighs the log that a restart would replay against the cost of a checkpoint. */
final class CheckpointTrigger {
    /** Checkpoints rest this many times as long as they work, so a fast writer cannot cause a storm of them. */
    private static final int REST_PER_WORK = 5;
    /** An idle server has time to spare, so it checkpoints a log this many times shorter. */
    private static final int IDLE_EAGERNESS = 4;
    /** A short log can delete much data, which the {@link Baseline} would keep in memory until the next checkpoint. */
    private static final long STALE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final AtomicLong totalBytes = new AtomicLong();
    private long totalBytesAtLastLook = -1;
    private long logBytes;
    private long transactions;
    private boolean idle;
    private boolean hasWorked;
    private long workNanos;
    private long restingSince;
    private OptionalLong changedSince = OptionalLong.empty();

    void logged(Entry entry, int bytes) {
        totalBytes.addAndGet(bytes);
        idle = false;
        logBytes += bytes;
        transactions += entry.last() - entry.first() + 1;
    }

    /** All that was logged since the checkpoint that recovery loaded. Any thread may call this. */
    long totalBytes() {
        return totalBytes.get();
    }

    /** Starts counting the log anew. */
    void reset() {
        logBytes = 0;
        transactions = 0;
        changedSince = OptionalLong.empty();
    }

    void worked(long began, long ended) {
        hasWorked = true;
        workNanos = ended - began;
        restingSince = ended;
    }

    /** For a look now and then: if nothing was logged since the last, there is no writer to rest for. */
    void endRestIfIdle() {
        long total = totalBytes.get();
        idle = total == totalBytesAtLastLook;
        hasWorked &= !idle;
        totalBytesAtLastLook = total;
    }

    boolean isDue(JournalSettings settings, Checkpoints checkpoints, LongSupplier nanoClock) {
        boolean incremental = checkpoints.isIncremental();
        if (logBytes >= settings.maxLogBytes()) {
            return true;
        }
        if (settings.snapCount() > 0) {
            return transactions >= settings.snapCount();
        }
        // Changes cost in step with the log that made them, whatever the size of the state. For a whole checkpoint: a
        // byte of log takes about four times as long to replay as a byte of checkpoint takes to load.
        boolean worthIt = incremental
                ? logBytes >= settings.minLogBytes() || hasStaleChanges(nanoClock)
                : logBytes * (idle ? IDLE_EAGERNESS : 1)
                        >= Math.max(settings.minLogBytes(), checkpoints.newestBytes() / 4);
        return worthIt
                && (!hasWorked
                        || nanoClock.getAsLong() - restingSince
                                >= Math.max(settings.minRestNanos(), REST_PER_WORK * workNanos));
    }

    private boolean hasStaleChanges(LongSupplier nanoClock) {
        if (transactions == 0) {
            return false;
        }
        long now = nanoClock.getAsLong();
        if (changedSince.isEmpty()) {
            changedSince = OptionalLong.of(now);
        }
        return now - changedSince.getAsLong() >= STALE_NANOS;
    }
}
