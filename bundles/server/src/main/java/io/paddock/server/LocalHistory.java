package io.paddock.server;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Replica;
import io.paddock.api.replication.Replication;
import io.paddock.api.replication.Snapshot;
import io.paddock.internal.admin.CommittedState;
import io.paddock.internal.storage.Storage;
import io.paddock.internal.storage.UnrecoverableException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A server's journal and the replica on it. When the disk fails, or the data proves wrong, it closes both and begins
 * again from the disk, as a restart of the process would.
 */
final class LocalHistory implements CommittedState {
    private static final Logger LOG = LoggerFactory.getLogger(LocalHistory.class);
    private static final long SHORTEST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 3000;

    /** A disk that fails again within this time has not mended, so the pauses go on growing. */
    private static final long RELAPSE_NANOS = SECONDS.toNanos(30);

    private static final long REMINDER_NANOS = SECONDS.toNanos(60);

    private record Restart(String reason, boolean setAside) {}

    private final Server server;
    private final Storage storage;
    private final Halt halt;
    private final AtomicReference<@Nullable Restart> wanted = new AtomicReference<>();
    private final Executor restarts = new ThreadPoolExecutor(
            0, 1, 1, SECONDS, new LinkedBlockingQueue<>(), task -> new Thread(task, "paddock-recovery"));

    /** In order of arrival; the first one runs. */
    private final List<Replication> quorums = new ArrayList<>();

    private @Nullable Journal journal;
    private @Nullable Replica replica;
    private boolean closed;
    private long pauseMillis;
    private long openedAt;

    LocalHistory(Server server, Storage storage, Halt halt) {
        this.server = server;
        this.storage = storage;
        this.halt = halt;
    }

    /** Recovers the server, and starts its replica if there is a quorum bundle. */
    void open() throws IOException {
        recover();
        startReplica();
    }

    private synchronized void recover() throws IOException {
        try {
            openJournal();
        } catch (UnrecoverableException damage) {
            if (quorums.isEmpty()
                    || !quorums.get(0)
                            .hasOtherVoters(server.stateMachine().snapshot().membership())) {
                throw damage;
            }
            server.forget();
            storage.setAside(damage.problem());
            openJournal();
        }
    }

    private void openJournal() throws IOException {
        journal = storage.open(server.stateMachine(), reason -> request(new Restart(reason, false)));
        openedAt = System.nanoTime();
    }

    @Override
    public Snapshot snapshot() {
        return server.stateMachine().snapshot();
    }

    @Override
    public synchronized boolean isUnconfirmedImport() {
        return journal != null && journal.standing().isImported();
    }

    synchronized void close() {
        closed = true;
        notifyAll();
        closeJournal();
    }

    private void closeJournal() {
        stopReplica();
        if (journal != null) {
            journal.close();
            journal = null;
        }
    }

    void add(Replication quorum) {
        synchronized (this) {
            quorums.add(quorum);
        }
        startReplica();
    }

    void remove(Replication quorum) {
        synchronized (this) {
            if (quorums.indexOf(quorum) == 0) {
                stopReplica();
            }
            quorums.remove(quorum);
        }
        startReplica();
    }

    /** Halts outside the lock, since halting closes this. */
    private void startReplica() {
        try {
            synchronized (this) {
                if (replica == null && journal != null && !quorums.isEmpty()) {
                    replica = quorums.get(0).start(server.stateMachine(), journal);
                    server.connect(replica);
                }
            }
        } catch (IOException failure) {
            halt.halt(Halt.BAD_SETTINGS, String.valueOf(failure.getMessage()), null);
        } catch (RuntimeException | LinkageError broken) {
            halt.halt("The quorum bundle could not start a replica: " + broken, broken);
        }
    }

    private void stopReplica() {
        if (replica != null) {
            replica.close();
            replica = null;
            server.disconnect();
        }
    }

    /**
     * Has this member stop its replica, drop its tree and its clients, set its files aside, and fetch the history from
     * a leader. It does not block, and calls made before the replica has stopped count as one.
     */
    void setAsideAndResync(String reason) {
        request(new Restart(reason, true));
    }

    private void request(Restart restart) {
        if (wanted.getAndUpdate(earlier -> earlier != null && earlier.setAside() ? earlier : restart) == null) {
            restarts.execute(this::restart);
        }
    }

    private void restart() {
        try {
            reopen();
            startReplica();
        } catch (UnrecoverableException damage) {
            halt.halt(Halt.UNUSABLE_DATA, String.valueOf(damage.getMessage()), null);
        } catch (InterruptedException | RuntimeException | Error broken) {
            halt.halt("The server could not recover from its disk: " + broken, broken);
        }
    }

    private synchronized void reopen() throws UnrecoverableException, InterruptedException {
        if (closed) {
            return;
        }
        closeJournal();
        Restart restart = requireNonNull(wanted.getAndSet(null));
        if (!restart.setAside()) {
            LOG.error("{} This server drops its clients and recovers from its disk.", restart.reason());
        }
        if (System.nanoTime() - openedAt > RELAPSE_NANOS) {
            pauseMillis = 0;
        }
        boolean setAsideDue = restart.setAside();
        long remindAt = System.nanoTime();
        for (server.forget(); pause(); server.forget()) {
            try {
                if (setAsideDue) {
                    storage.setAside(restart.reason());
                    setAsideDue = false;
                }
                recover();
                return;
            } catch (UnrecoverableException damage) {
                throw damage;
            } catch (IOException failure) {
                if (System.nanoTime() - remindAt >= 0) {
                    remindAt = System.nanoTime() + REMINDER_NANOS;
                    LOG.error("This server cannot recover yet, and keeps trying: {}", failure.getMessage());
                }
            }
        }
    }

    /** Waits longer each time, and returns whether the server still runs. */
    private boolean pause() throws InterruptedException {
        long until = System.nanoTime() + MILLISECONDS.toNanos(pauseMillis);
        while (!closed && until - System.nanoTime() > 0) {
            NANOSECONDS.timedWait(this, until - System.nanoTime());
        }
        pauseMillis = Math.min(LONGEST_PAUSE_MILLIS, Math.max(SHORTEST_PAUSE_MILLIS, 2 * pauseMillis));
        return !closed;
    }
}
