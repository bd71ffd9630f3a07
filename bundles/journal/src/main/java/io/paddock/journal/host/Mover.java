package io.paddock.journal.host;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import io.paddock.api.Printable;
import io.paddock.journal.DurableJournal;
import io.paddock.journal.Failures;
import io.paddock.journal.Move;
import io.paddock.journal.Reminder;
import io.paddock.journal.directory.ProviderFolder;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Moves the data whenever a setting names another provider than the one that holds it, and tries until it has. */
final class Mover<T extends Closeable> implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Mover.class);
    private static final long FIRST_PAUSE_SECONDS = 2;
    private static final long LONGEST_PAUSE_SECONDS = 300;

    /** The feature that a new setting installs is there well within this time. */
    private static final long INSTALLATION_NANOS = SECONDS.toNanos(5);

    private final Providers<T> providers;
    private final DurableJournal journal;
    private final Move.Guard spaceLeft;
    private final Function<Slot<T>, T> wrapper;
    private final Function<Move<T>, CompletableFuture<Boolean>> mover;
    private final Reminder missing = new Reminder();

    private @Nullable Worker worker;
    private boolean busy;
    private volatile boolean stopping;
    private volatile String state = "";

    // Only the worker uses these.
    private String aim = "";
    private long aimedAt;
    private long retryAt;
    private long pauseSeconds;

    Mover(
            Providers<T> providers,
            DurableJournal journal,
            Move.Guard spaceLeft,
            Function<Slot<T>, T> wrapper,
            Function<Move<T>, CompletableFuture<Boolean>> mover) {
        this.providers = providers;
        this.journal = journal;
        this.spaceLeft = spaceLeft;
        this.wrapper = wrapper;
        this.mover = mover;
    }

    /** The move that is due, in words. */
    Optional<String> pending() {
        return providers.isSettled() ? Optional.empty() : Optional.of(describe(providers.chosen()) + state);
    }

    /** Begins a move if one is due. It does not block. */
    synchronized void poke() {
        if (busy || stopping || (worker == null && providers.isSettled())) {
            return;
        }
        if (worker == null) {
            worker = new Worker("paddock-move");
        }
        busy = true;
        worker.execute(() -> {
            try {
                review();
            } finally {
                synchronized (this) {
                    busy = false;
                }
            }
        });
    }

    private void review() {
        String chosen = providers.chosen();
        long now = System.nanoTime();
        if (!chosen.equals(aim)) {
            aim = chosen;
            aimedAt = now;
            retryAt = now;
            pauseSeconds = 0;
            state = "";
        }
        // A journal that failed may have named the target first, and another attempt would begin by emptying it.
        if (chosen.equals(providers.holding()) || now - retryAt < 0 || journal.hasStopped()) {
            return;
        }
        if (providers.isInstalled(chosen)) {
            attempt(chosen);
            return;
        }
        state = ": that provider is not installed";
        if (now - aimedAt > INSTALLATION_NANOS && missing.isDue(now)) {
            LOG.error("{} The data stays with '{}' meanwhile.", providers.whyMissing(chosen), providers.holding());
        }
    }

    private void attempt(String chosen) {
        String description = describe(chosen);
        long began = System.nanoTime();
        state = ": copying";
        LOG.info("Moving {}", description);
        try {
            if (pauseSeconds > 0) {
                // Damage in what was to be copied may have failed the last attempt. After this, none of it is needed.
                var unused = journal.checkpoint().exceptionally(failure -> 0L).join();
            }
            move(chosen);
            LOG.info("Moved {} in {} ms", description, NANOSECONDS.toMillis(System.nanoTime() - began));
        } catch (IOException | RuntimeException | Error e) {
            if (!stopping && chosen.equals(providers.chosen())) {
                pauseSeconds = Math.min(LONGEST_PAUSE_SECONDS, Math.max(FIRST_PAUSE_SECONDS, 2 * pauseSeconds));
                retryAt = System.nanoTime() + SECONDS.toNanos(pauseSeconds);
                String cause = Failures.describe(e instanceof CompletionException ? requireNonNull(e.getCause()) : e);
                state = ": failed, " + cause;
                LOG.error(
                        "Moving {} failed: {}. The data stays where it is, and the move is tried again in {} s unless"
                                + " the setting is changed back.",
                        description,
                        cause,
                        pauseSeconds);
            }
        }
    }

    private void move(String to) throws IOException {
        String from = providers.holding();
        ProviderFolder target = providers.folderOf(to);
        Slot<T> source = providers.slotOf(from);
        target.prepareMoveFrom(providers.folderOf(from));
        try {
            T opened = wrapper.apply(providers.open(to));
            providers.recordHolder(to);
            var unused =
                    mover.apply(new Move<>(to, opened, () -> check(to, source))).join();
        } catch (IOException | RuntimeException | Error e) {
            // A journal that failed may have switched over first. Then only the next start can tell which to keep.
            if (!journal.hasStopped()) {
                settle(from, to);
            }
            throw e;
        }
        settle(to, from);
    }

    private void check(String to, Slot<T> source) throws IOException {
        if (stopping || !to.equals(providers.chosen())) {
            throw new CancellationException("it is no longer wanted");
        }
        if (source.isVacating()) {
            throw new CancellationException("the provider that holds the data is being replaced");
        }
        spaceLeft.check();
    }

    private void settle(String holder, String other) {
        providers.close(other);
        try {
            providers.folderOf(other).discard();
            providers.folderOf(holder).keep();
        } catch (IOException e) {
            LOG.warn(
                    "{} could not be deleted, which the next start tries again: {}",
                    providers.folderOf(other).path(),
                    Failures.describe(e));
        }
        providers.hold(holder);
    }

    private String describe(String chosen) {
        return providers.setting() + " from '" + providers.holding() + "' to '" + Printable.of(chosen) + "'";
    }

    /** Has a move under way give up, and begins no other. */
    void stop() {
        stopping = true;
    }

    /** Waits for the thread, which ends once the journal has. */
    @Override
    public void close() {
        Worker running;
        synchronized (this) {
            stopping = true;
            running = worker;
        }
        if (running != null) {
            running.close();
        }
    }
}
