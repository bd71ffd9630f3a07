package io.paddock.journal.host;

import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Standing;
import io.paddock.journal.DurableJournal;
import java.util.List;
import java.util.function.Consumer;

/** The journal as the server sees it: closing it also releases its threads, its providers and its directories. */
record HostedJournal(DurableJournal core, Runnable closing) implements Journal {
    @Override
    public Standing standing() {
        return core.standing();
    }

    @Override
    public void store(Standing standing) {
        core.store(standing);
    }

    @Override
    public void append(Entry entry, long committed) {
        core.append(entry, committed);
    }

    @Override
    public void truncateAfter(long zxid) {
        core.truncateAfter(zxid);
    }

    @Override
    public void install(Snapshot snapshot) {
        core.install(snapshot);
    }

    @Override
    public void whenDurable(Runnable done) {
        core.whenDurable(done);
    }

    @Override
    public void read(long afterZxid, int maxBytes, Consumer<List<Entry>> done) {
        core.read(afterZxid, maxBytes, done);
    }

    @Override
    public void close() {
        closing.run();
    }
}
