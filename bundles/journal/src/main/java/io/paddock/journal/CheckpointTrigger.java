package io.paddock.journal;

import io.paddock.api.replication.Entry;
import java.util.function.LongSupplier;

/** Weighs the log that a restart would replay against the cost of a checkpoint. */
final class CheckpointTrigger {
    /** Checkpoints rest this many times as long as they work, so a fast writer cannot cause a storm of them. */
    private static final int REST_PER_WORK = 5;

    private long logBytes;
    private long transactions;
    private boolean hasWorked;
    private long workNanos;
    private long restingSince;

    void logged(Entry entry, int bytes) {
        logBytes += bytes;
        transactions += entry.last() - entry.first() + 1;
    }

    /** Starts counting the log anew. */
    void reset() {
        logBytes = 0;
        transactions = 0;
    }

    void worked(long began, long ended) {
        hasWorked = true;
        workNanos = ended - began;
        restingSince = ended;
    }

    boolean isDue(JournalSettings settings, long checkpointBytes, LongSupplier nanoClock) {
        if (logBytes >= settings.maxLogBytes()) {
            return true;
        }
        if (settings.snapCount() > 0) {
            return transactions >= settings.snapCount();
        }
        // A byte of log takes about four times as long to replay as a byte of checkpoint takes to load.
        return logBytes >= Math.max(settings.minLogBytes(), checkpointBytes / 4)
                && (!hasWorked
                        || nanoClock.getAsLong() - restingSince
                                >= Math.max(settings.minRestNanos(), REST_PER_WORK * workNanos));
    }
}
