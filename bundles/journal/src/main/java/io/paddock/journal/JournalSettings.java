package io.paddock.journal;

/**
 * How a journal syncs, checkpoints and purges.
 *
 * @param slowSyncNanos a sync that takes longer is logged
 * @param snapCount the transactions between checkpoints; 0 to weigh the log's volume against a checkpoint's cost
 * @param minLogBytes with no {@code snapCount}, the least log between checkpoints
 * @param minRestNanos with no {@code snapCount}, the least time between checkpoints
 * @param maxLogBytes this much log causes a checkpoint in any case
 * @param retained how many checkpoints a purge keeps
 * @param autoPurge whether each checkpoint is followed by a purge
 */
public record JournalSettings(
        boolean forceSync,
        long slowSyncNanos,
        long snapCount,
        long minLogBytes,
        long minRestNanos,
        long maxLogBytes,
        int retained,
        boolean autoPurge) {
    public JournalSettings {
        if (retained < 1) {
            throw new IllegalArgumentException("a purge must keep a checkpoint");
        }
    }

    /** Durable settings that checkpoint after each {@code logBytes} of log, whatever that costs, and keep two. */
    public static JournalSettings checkpointingEvery(long logBytes) {
        return new JournalSettings(true, Long.MAX_VALUE, 0, logBytes, 0, logBytes, 2, true);
    }
}
