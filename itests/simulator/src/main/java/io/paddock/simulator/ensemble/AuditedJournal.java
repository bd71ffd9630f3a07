package io.paddock.simulator.ensemble;

import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Standing;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.World;
import java.util.List;
import java.util.function.Consumer;

/** Counts the syncs that are fed from the log. */
record AuditedJournal(Journal journal, World world) implements Journal {
    @Override
    public void read(long afterZxid, int maxBytes, Consumer<List<Entry>> done) {
        journal.read(afterZxid, maxBytes, entries -> {
            if (!entries.isEmpty() && entries.get(0).previous() == afterZxid) {
                world.reached(Milestone.SYNC_FROM_LOG);
            }
            done.accept(entries);
        });
    }

    @Override
    public Standing standing() {
        return journal.standing();
    }

    @Override
    public void store(Standing standing) {
        journal.store(standing);
    }

    @Override
    public void append(Entry entry, long committed) {
        journal.append(entry, committed);
    }

    @Override
    public void truncateAfter(long zxid) {
        journal.truncateAfter(zxid);
    }

    @Override
    public void install(Snapshot snapshot) {
        journal.install(snapshot);
    }

    @Override
    public void whenDurable(Runnable done) {
        journal.whenDurable(done);
    }

    @Override
    public void close() {
        journal.close();
    }
}
