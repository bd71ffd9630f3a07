package io.paddock.journal.space;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.storage.Checkpoint;
import io.paddock.journal.DurableJournal;
import io.paddock.journal.JournalSettings;
import io.paddock.journal.Reminder;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Frees space on a disk that is short of it: first older checkpoints with their log, one at a time, and then the rest of
 * the log, by an early checkpoint. Only a checkpoint gives back the room of deleted nodes.
 */
public final class Relief {
    private static final Logger LOG = LoggerFactory.getLogger(Relief.class);

    /** A checkpoint with little log to free rests this many times as long as the last one worked. */
    private static final int REST_PER_WORK = 20;

    private final DurableJournal journal;
    private final DiskSpace space;
    private final Supplier<JournalSettings> settings;
    private final Reminder reminder = new Reminder();
    private final AtomicBoolean busy = new AtomicBoolean();

    // Whoever has set busy uses these.
    private long purgedFor = -1;
    private int keep;
    private long restedAt = System.nanoTime();
    private boolean failed;

    public Relief(DurableJournal journal, DiskSpace space, Supplier<JournalSettings> settings) {
        this.journal = journal;
        this.space = space;
        this.settings = settings;
    }

    /** Takes the next step, unless one is under way. It does not block. */
    public void step() {
        if (!settings.get().autoPurge() || journal.hasStopped() || busy.getAndSet(true)) {
            return;
        }
        List<Checkpoint> kept = journal.checkpoints();
        long newest = kept.isEmpty() ? 0 : kept.get(kept.size() - 1).number();
        if (newest != purgedFor) {
            purgedFor = newest;
            keep = kept.isEmpty() ? 1 : Math.max(2, kept.size());
        }
        if (keep > 1) {
            purge();
        } else if (isCheckpointDue()) {
            checkpoint();
        } else {
            busy.set(false);
        }
    }

    private void purge() {
        if (reminder.isDue(System.nanoTime())) {
            LOG.warn("To free space, older checkpoints and their log are purged early. A damaged checkpoint may have"
                    + " none to fall back on until there is room.");
        }
        var unused = journal.purge(--keep).whenComplete((deleted, failure) -> goOn());
    }

    private boolean isCheckpointDue() {
        long log = journal.unsavedLogBytes();
        // Writes are about to wait for this checkpoint, if the log has so little room.
        long worthFreeing = space.reserve() / (space.logRoom() < space.reserve() / 8 ? 32 : 4);
        return log > 0 && (System.nanoTime() - restedAt >= 0 || (!failed && log >= worthFreeing));
    }

    private void checkpoint() {
        long began = System.nanoTime();
        long before = journal.unsavedLogBytes();
        var unused = journal.checkpoint().whenComplete((zxid, failure) -> {
            long ended = System.nanoTime();
            restedAt = ended + Math.max(SECONDS.toNanos(1), REST_PER_WORK * (ended - began));
            failed = failure != null || journal.unsavedLogBytes() == before;
            goOn();
        });
    }

    private void goOn() {
        busy.set(false);
        space.measure();
    }
}
