package io.paddock.quorum.zab;

import static java.util.Objects.requireNonNull;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.StateMachine;
import io.paddock.quorum.membership.Charter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A member's entries. It keeps the journal and the state machine in step, and holds the uncommitted entries and the
 * newest committed ones in memory.
 */
final class History {
    private static final int ENTRY_OVERHEAD = 128;

    private final StateMachine machine;
    private final Journal journal;
    private final Runnable chartersChanged;
    private final NavigableMap<Long, Entry> byPrevious = new TreeMap<>();
    private final List<Entry> unaccepted = new ArrayList<>();
    private final List<Charter> charters = new ArrayList<>();
    private long last;
    private long committed;
    private long committedBytes;
    private long uncommittedBytes;

    History(StateMachine machine, Journal journal, Runnable chartersChanged) {
        this.machine = machine;
        this.journal = journal;
        this.chartersChanged = chartersChanged;
        startFrom(machine.snapshot());
        machine.uncommitted().forEach(this::remember);
    }

    static long sizeOf(Entry entry) {
        return (long) entry.payload().length + ENTRY_OVERHEAD;
    }

    long last() {
        return last;
    }

    long committed() {
        return committed;
    }

    long uncommittedBytes() {
        return uncommittedBytes;
    }

    /** The newest committed membership and every later one. A quorum is a quorum of each. */
    List<Charter> charters() {
        return charters;
    }

    @Nullable
    Charter newestCharter() {
        return charters.isEmpty() ? null : charters.get(charters.size() - 1);
    }

    @Nullable
    Charter committedCharter() {
        return charters.isEmpty() || charters.get(0).zxid() > committed ? null : charters.get(0);
    }

    boolean isChangingMembership() {
        Charter newest = newestCharter();
        return newest != null && newest.zxid() > committed;
    }

    /** Whether everything after {@code zxid} is in memory. */
    boolean reaches(long zxid) {
        return zxid == last || byPrevious.containsKey(zxid);
    }

    @Nullable
    Entry after(long zxid) {
        return byPrevious.get(zxid);
    }

    /** The last zxid of each epoch from the commit point on, oldest first. */
    List<Long> epochEnds() {
        List<Long> ends = new ArrayList<>();
        for (Entry entry : byPrevious.tailMap(committed).values()) {
            if (Zxid.epoch(entry.previous()) != Zxid.epoch(entry.last())) {
                ends.add(entry.previous());
            }
        }
        ends.add(last);
        return ends;
    }

    /**
     * The newest zxid in memory that any history holding {@code zxid} must hold too, or -1. An epoch has one leader, so
     * whoever has one of its entries has all that came before.
     */
    long sharedWith(long zxid) {
        Long floor = last <= zxid ? Long.valueOf(last) : byPrevious.floorKey(zxid);
        return floor != null && Zxid.epoch(floor) == Zxid.epoch(zxid) ? floor : -1;
    }

    /** Logs an entry that the state machine made. */
    void append(Entry entry) {
        log(entry, committed);
    }

    /** Logs another's entry. The state machine gets it at the next {@link #commit}, so that the disk can start first. */
    void receive(Entry entry, long knownCommitted) {
        log(entry, Math.max(committed, knownCommitted));
        unaccepted.add(entry);
    }

    private void log(Entry entry, long knownCommitted) {
        if (entry.previous() != last || entry.first() <= last) {
            throw new IllegalStateException(
                    "entry " + Zxid.toString(entry.first()) + " does not follow the log's end, " + Zxid.toString(last));
        }
        // In this order, a membership that cannot be read back never reaches the disk.
        remember(entry);
        journal.append(entry, knownCommitted);
        if (entry.membership() != null) {
            chartersChanged.run();
        }
    }

    private void remember(Entry entry) {
        byPrevious.put(entry.previous(), entry);
        last = entry.last();
        uncommittedBytes += sizeOf(entry);
        addCharter(entry.membership());
    }

    /** Brings the state machine up to date, and commits up to {@code zxid} if that is news. */
    void commit(long zxid) {
        unaccepted.forEach(machine::accept);
        unaccepted.clear();
        if (zxid <= committed) {
            return;
        }
        boolean changesMembership = false;
        while (committed < zxid) {
            Entry entry = requireNonNull(after(committed), "a commit beyond the end of the log");
            uncommittedBytes -= sizeOf(entry);
            committedBytes += sizeOf(entry);
            committed = entry.last();
            changesMembership |= entry.membership() != null;
        }
        if (committed != zxid) {
            throw new IllegalStateException(Zxid.toString(zxid) + " is committed, but ends no entry of this log");
        }
        machine.commit(zxid);
        if (changesMembership) {
            while (charters.size() > 1 && charters.get(1).zxid() <= committed) {
                charters.remove(0);
            }
            chartersChanged.run();
        }
    }

    void truncateAfter(long zxid) {
        if (zxid == last) {
            return;
        }
        if (zxid < committed || !reaches(zxid)) {
            throw new IllegalStateException("told to cut the log at " + Zxid.toString(zxid) + ", but "
                    + Zxid.toString(committed) + " is committed and the log ends at " + Zxid.toString(last));
        }
        commit(committed);
        journal.truncateAfter(zxid);
        machine.truncateAfter(zxid);
        Map<Long, Entry> cut = byPrevious.tailMap(zxid);
        cut.values().forEach(entry -> uncommittedBytes -= sizeOf(entry));
        cut.clear();
        last = zxid;
        if (charters.removeIf(charter -> charter.zxid() > zxid)) {
            chartersChanged.run();
        }
    }

    void install(Snapshot snapshot) {
        journal.install(snapshot);
        machine.restore(snapshot);
        startFrom(snapshot);
        chartersChanged.run();
    }

    /** Lets go of old committed entries: those up to {@code unneeded} beyond {@code recent} bytes, and any beyond the backlog. */
    void trim(long unneeded, long recent, long backlog) {
        while (committedBytes > recent) {
            Entry oldest = byPrevious.firstEntry().getValue();
            if (oldest.last() > unneeded && committedBytes <= backlog) {
                return;
            }
            byPrevious.pollFirstEntry();
            committedBytes -= sizeOf(oldest);
        }
    }

    private void startFrom(Snapshot snapshot) {
        byPrevious.clear();
        unaccepted.clear();
        charters.clear();
        last = snapshot.zxid();
        committed = last;
        committedBytes = 0;
        uncommittedBytes = 0;
        addCharter(snapshot.membership());
    }

    private void addCharter(byte @Nullable [] record) {
        if (record != null) {
            charters.add(Charter.decode(record));
        }
    }
}
