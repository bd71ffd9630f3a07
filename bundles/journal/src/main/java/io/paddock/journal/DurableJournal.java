package io.paddock.journal;

import io.paddock.api.monitor.Metric;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import io.paddock.api.storage.Checkpoint;
import io.paddock.api.storage.SnapshotStore;
import io.paddock.api.storage.TransactionLog;
import io.paddock.internal.storage.Storage;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The journal. Calls gather while the disk is busy, and each group that has gathered costs one write and one sync. */
public final class DurableJournal implements Journal {
    private static final Logger LOG = LoggerFactory.getLogger(DurableJournal.class);

    private final StateMachine machine;
    private final Environment environment;

    private final Recovered recovered;
    private final LogWriter writer;
    private final CallQueue calls;
    private final Checkpointer checkpointer;
    private final List<Runnable> awaitingSync = new ArrayList<>();
    private final AtomicBoolean closed = new AtomicBoolean();
    private final Set<Runnable> whenStopped = ConcurrentHashMap.newKeySet();
    private volatile Standing standing;
    private boolean logHasGrown;

    private DurableJournal(StateMachine machine, Environment environment, Recovered recovered) {
        this.machine = machine;
        this.environment = environment;

        this.recovered = recovered;
        writer = recovered.writer();
        standing = recovered.standing();
        calls = new CallQueue(environment, this::endGroup);
        checkpointer = new Checkpointer(machine, environment, calls, recovered);
        var unused = calls.stopped().thenRun(() -> whenStopped.forEach(Runnable::run));
    }

    /** Recovers {@code machine} on the calling thread, as {@link Storage#open} describes. */
    public static DurableJournal open(Disk disk, StateMachine machine, Environment environment) throws IOException {
        return new DurableJournal(machine, environment, new Recovery(disk, machine).run(environment));
    }

    @Override
    public Standing standing() {
        return standing;
    }

    @Override
    public void store(Standing changed) {
        call(() -> writer.store(changed));
        standing = changed;
    }

    @Override
    public void append(Entry entry, long committed) {
        call(() -> {
            recovered.trigger().logged(entry, writer.append(entry, committed));
            logHasGrown = true;
        });
    }

    @Override
    public void truncateAfter(long zxid) {
        call(() -> {
            if (zxid < writer.last()) {
                answerEarlierCalls();
                calls.detour(environment.reads(), () -> writer.truncateAfter(zxid));
            }
        });
    }

    @Override
    public void install(Snapshot snapshot) {
        checkpointer.cancel();
        call(() -> {
            answerEarlierCalls();
            checkpointer.install(snapshot);
        });
    }

    @Override
    public void whenDurable(Runnable done) {
        call(() -> awaitingSync.add(done));
    }

    @Override
    public void read(long afterZxid, int maxBytes, Consumer<List<Entry>> done) {
        call(() -> {
            long upTo = writer.last();
            awaitingSync.add(() -> calls.execute(environment.reads(), () -> readNow(afterZxid, upTo, maxBytes, done)));
        });
    }

    private void readNow(long after, long upTo, int maxBytes, Consumer<List<Entry>> done) {
        List<Entry> entries = List.of();
        try {
            LogReader reader = LogReader.read(writer.log(), after, upTo, maxBytes);
            entries = reader.entries();
            if (reader.metDamage(recovered.checkpoints().oldestZxid())) {
                workAround("The log is damaged near " + writer.log().locate(reader.lastSound()));
            }
        } catch (IOException e) {
            workAround("The log cannot be read: " + Failures.describe(e));
        }
        if (!calls.stopped().isDone()) {
            done.accept(entries);
        }
    }

    private void workAround(String damage) {
        LOG.error(
                "{}. A member that needs that part gets a snapshot instead, and a checkpoint is being written so that a"
                        + " restart does not need it. Check the disk.",
                damage);
        var unused = checkpointer.checkpoint();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            checkpointer.cancel();
            long committed = machine.snapshot().zxid();
            calls.add(() -> {
                answerEarlierCalls();
                if (committed <= writer.last()) {
                    writer.noteCommitted(committed);
                }
                writer.seal();
                calls.detour(environment.checkpoints(), () -> {});
                calls.detour(environment.reads(), calls::stop);
            });
        }
        environment.await().accept(calls.stopped());
    }

    /** Checkpoints the committed state now, and gives its zxid. */
    public CompletableFuture<Long> checkpoint() {
        return unlessStopped(checkpointer.checkpoint());
    }

    /**
     * Starts a checkpoint that has fallen due since the last append. Without an occasional call, a burst of writes stays
     * in the log, for a restart to replay, until the next write.
     */
    public void checkpointIfDue() {
        calls.add(checkpointer::checkpointIfDueOrIdle);
    }

    /** Purges now, and gives the number of checkpoints deleted. */
    public CompletableFuture<Integer> purge() {
        return purge(environment.settings().get().retained());
    }

    /** The same, but keeps {@code keep} checkpoints whatever the settings say. */
    public CompletableFuture<Integer> purge(int keep) {
        return unlessStopped(checkpointer.purge(keep));
    }

    /**
     * Hands the log to another provider. Once that has succeeded the old log is unused. If it fails, the target is
     * unused, unless the journal {@link #hasStopped}.
     */
    public CompletableFuture<Boolean> moveLog(Move<TransactionLog> move) {
        return unlessStopped(new LogMove(move, environment.reads(), calls, writer, recovered.checkpoints()).start());
    }

    /** Like {@link #moveLog}, for the checkpoints. */
    public CompletableFuture<Boolean> moveSnapshots(Move<SnapshotStore> move) {
        return unlessStopped(checkpointer.move(move));
    }

    public boolean hasStopped() {
        return calls.stopped().isDone();
    }

    /** About how much log a restart would replay. */
    public long unsavedLogBytes() {
        return checkpointer.unsavedLogBytes();
    }

    public List<Metric> metrics() {
        return Stream.concat(writer.metrics().stream(), Stream.of(checkpointer.metric()))
                .toList();
    }

    /** The checkpoints in the store, oldest first. */
    public List<Checkpoint> checkpoints() {
        return recovered.checkpoints().kept();
    }

    /** About the most that the next checkpoint can take on disk. */
    public long nextCheckpointBytes() {
        long bytes = recovered.checkpoints().newestBytes() + unsavedLogBytes();
        return bytes + bytes / 4;
    }

    public long durableZxid() {
        return writer.durable();
    }

    /** What was recovered, in words. */
    public String recoverySummary() {
        return recovered.summary();
    }

    private <T> CompletableFuture<T> unlessStopped(CompletableFuture<T> result) {
        Runnable fail = () -> result.completeExceptionally(new IOException("storage has stopped"));
        whenStopped.add(fail);
        var unused = result.whenComplete((value, failure) -> whenStopped.remove(fail));
        if (hasStopped()) {
            fail.run();
        }
        return result;
    }

    private void call(CallQueue.Step call) {
        if (closed.get()) {
            throw new IllegalStateException("the journal is closed");
        }
        calls.add(call);
    }

    private void endGroup() throws IOException {
        answerEarlierCalls();
        if (logHasGrown) {
            logHasGrown = false;
            checkpointer.checkpointIfDue();
        }
    }

    private void answerEarlierCalls() throws IOException {
        writer.endGroup();
        if (!calls.stopped().isDone()) {
            awaitingSync.forEach(Runnable::run);
        }
        awaitingSync.clear();
    }
}
