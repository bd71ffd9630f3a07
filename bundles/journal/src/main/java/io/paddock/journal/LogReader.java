package io.paddock.journal;

import io.paddock.api.replication.Entry;
import io.paddock.api.storage.TransactionLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Collects consecutive entries from a running journal's log. */
final class LogReader implements TransactionLog.Visitor {
    private final long after;
    private final long upTo;
    private final int maxBytes;
    private final List<Entry> entries = new ArrayList<>();
    private long reached;
    private long bytes;
    private boolean damaged;

    private LogReader(long after, long upTo, int maxBytes) {
        this.after = after;
        this.reached = after;
        this.upTo = upTo;
        this.maxBytes = maxBytes;
    }

    /** Reads from the first sound entry above {@code after} to {@code upTo}, or to damage, or past {@code maxBytes}. */
    static LogReader read(TransactionLog log, long after, long upTo, int maxBytes) throws IOException {
        var reader = new LogReader(after, upTo, maxBytes);
        if (after < upTo) {
            log.read(after, reader);
        }
        return reader;
    }

    @Override
    public boolean visit(long key, byte[] stored) {
        if (key > upTo) {
            return false;
        }
        Batch batch = Batch.decode(key, stored);
        if (batch == null || (!entries.isEmpty() && batch.entry().previous() != reached)) {
            damaged = true;
            return entries.isEmpty();
        }
        entries.add(batch.entry());
        reached = key;
        bytes += stored.length;
        return key < upTo && bytes <= maxBytes;
    }

    List<Entry> entries() {
        return entries;
    }

    /** Whether the read met damage, given that the log must be whole after {@code wholeAfter}. */
    boolean metDamage(long wholeAfter) {
        boolean startIsMissing =
                entries.isEmpty() ? after < upTo : entries.get(0).previous() > after;
        return damaged || (startIsMissing && after >= wholeAfter);
    }

    /** The {@code last} of the entry before the damage. */
    long lastSound() {
        return entries.isEmpty() || entries.get(0).previous() > after ? after : reached;
    }
}
