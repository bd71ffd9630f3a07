package io.paddock.quorum;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Standing;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A journal whose calls reach its disk only when the test says so. */
public final class MemoryJournal implements Journal {
    private final ArrayDeque<Runnable> pending = new ArrayDeque<>();
    private final Runnable onCall;
    private final List<Entry> log = new ArrayList<>();
    private Snapshot snapshot = new ListMachine().snapshot();
    private Standing durable = Standing.NONE;
    private Standing latest = Standing.NONE;
    private long committed;
    private boolean crashed;

    /** {@code onCall} should arrange for one {@link #step}. */
    public MemoryJournal(Runnable onCall) {
        this.onCall = onCall;
    }

    /** A journal with no delay. */
    public MemoryJournal() {
        this.onCall = this::step;
    }

    /** Carries out the oldest call. */
    public void step() {
        if (!pending.isEmpty()) {
            pending.remove().run();
        }
    }

    public int pendingCalls() {
        return pending.size();
    }

    /** Cuts the power, once {@code surviving} more calls have reached the disk. */
    public void crash(int surviving) {
        crashed = true;
        for (int i = 0; i < surviving; i++) {
            step();
        }
        pending.clear();
        latest = durable;
        crashed = false;
    }

    public void recover(ListMachine machine) {
        machine.committed = (ListMachine.Words) snapshot;
        log.stream().filter(entry -> entry.last() > snapshot.zxid()).forEach(machine::accept);
        machine.commit(committed);
    }

    /** Stores a snapshot and purges the log behind it. */
    public void checkpoint(Snapshot state) {
        call(() -> {
            snapshot = state;
            log.removeIf(entry -> entry.last() <= state.zxid());
        });
    }

    /** Makes this disk a copy of another. */
    public void copy(MemoryJournal other) {
        log.clear();
        log.addAll(other.log);
        snapshot = other.snapshot;
        durable = other.durable;
        latest = durable;
        committed = other.committed;
    }

    private void call(Runnable effect) {
        pending.add(effect);
        onCall.run();
    }

    @Override
    public Standing standing() {
        return latest;
    }

    @Override
    public void store(Standing standing) {
        latest = standing;
        call(() -> durable = standing);
    }

    @Override
    public void append(Entry entry, long knownCommitted) {
        assertThat(knownCommitted).isLessThanOrEqualTo(entry.last());
        call(() -> {
            assertThat(entry.previous())
                    .isEqualTo(
                            log.isEmpty()
                                    ? snapshot.zxid()
                                    : log.get(log.size() - 1).last());
            log.add(entry);
            committed = Math.max(committed, knownCommitted);
        });
    }

    @Override
    public void truncateAfter(long zxid) {
        call(() -> log.removeIf(entry -> entry.last() > zxid));
    }

    @Override
    public void install(Snapshot state) {
        call(() -> {
            snapshot = state;
            committed = state.zxid();
            log.clear();
        });
    }

    @Override
    public void whenDurable(Runnable done) {
        call(() -> {
            if (!crashed) {
                done.run();
            }
        });
    }

    @Override
    public void read(long afterZxid, int maxBytes, Consumer<List<Entry>> done) {
        whenDurable(() -> done.accept(
                log.stream().filter(entry -> entry.last() > afterZxid).limit(3).toList()));
    }

    @Override
    public void close() {
        crash(pending.size());
    }
}
