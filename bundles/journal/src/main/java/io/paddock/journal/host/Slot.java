package io.paddock.journal.host;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.storage.StorageProvider;
import io.paddock.journal.Failures;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Holds a provider's open instance, and makes its users wait while the provider is being replaced. */
final class Slot<T extends Closeable> implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(Slot.class);

    /** How long a replacement may take before the provider counts as gone. */
    static final long PATIENCE_MILLIS = 2000;

    /** Something done with the instance. */
    @FunctionalInterface
    interface Use<T, R> {
        R apply(T instance) throws IOException;
    }

    /** Something done with the instance that gives no result. */
    @FunctionalInterface
    interface Action<T> {
        void accept(T instance) throws IOException;
    }

    private final String description;
    private final Path directory;
    private Action<T> takeOver = instance -> {};
    private @Nullable T instance;
    private int users;
    private volatile boolean vacating;
    private boolean waitsForProvider = true;
    private long vacatedAt;
    private boolean reportedMissing;
    private boolean closed;
    private boolean needsCleanClose;
    private @Nullable Exception failedClose;

    Slot(String description, Path directory, T instance) {
        this.description = description;
        this.directory = directory;
        this.instance = instance;
    }

    /** Has {@code check} prepare each later instance, or throw if it is unfit. */
    synchronized void onTakeOver(Action<T> check) {
        takeOver = check;
    }

    /** Makes a failed close final: the instance may have held writes that no successor could vouch for. */
    synchronized void requireCleanClose() {
        needsCleanClose = true;
    }

    <R> R get(Use<T, R> use) throws IOException {
        T current = acquire();
        try {
            return use.apply(current);
        } finally {
            release();
        }
    }

    void run(Action<T> action) throws IOException {
        get(current -> {
            action.accept(current);
            return true;
        });
    }

    /** Whether long work should make way for a replacement. */
    boolean isVacating() {
        return vacating;
    }

    private synchronized T acquire() throws IOException {
        while (instance == null || vacating) {
            if (failedClose != null) {
                throw new IOException(description + " failed to close: " + Failures.describe(failedClose), failedClose);
            }
            if (!waitsForProvider) {
                throw new IOException(description + " is gone");
            }
            if (!reportedMissing && System.nanoTime() - vacatedAt >= MILLISECONDS.toNanos(PATIENCE_MILLIS)) {
                reportedMissing = true;
                LOG.error("{} holds the data but is gone. Work that needs it waits until it is back.", description);
            }
            try {
                wait(PATIENCE_MILLIS);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException(description + " was still awaited at an interrupt");
            }
        }
        users++;
        return instance;
    }

    private synchronized void release() {
        if (--users == 0 && vacating) {
            notifyAll();
        }
    }

    /** Ends the instance's I/O and closes it. */
    synchronized void vacate() {
        vacating = true;
        vacatedAt = System.nanoTime();
        reportedMissing = false;
        boolean interrupted = false;
        while (users > 0) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        T leaving = instance;
        instance = null;
        try {
            if (leaving != null) {
                Shield.call(() -> {
                    leaving.close();
                    return true;
                });
            }
        } catch (IOException e) {
            LOG.error("{} failed to close: {}", description, Failures.describe(e));
            failedClose = needsCleanClose ? e : null;
        }
        vacating = false;
        notifyAll();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Opens the next instance. If that fails, the users go on waiting, so that the last provider can be put back. */
    synchronized void fill(StorageProvider<T> provider) throws IOException {
        if (closed || failedClose != null) {
            return;
        }
        Action<T> check = takeOver;
        try {
            instance = Shield.call(() -> openChecked(provider, check));
        } catch (IOException e) {
            throw new IOException(description + " cannot take over " + directory + ": " + Failures.describe(e), e);
        }
        notifyAll();
        LOG.info("{} is back, and goes on in {}", description, directory);
    }

    private T openChecked(StorageProvider<T> provider, Action<T> check) throws IOException {
        T opened = provider.open(directory);
        try {
            check.accept(opened);
            return opened;
        } catch (IOException | RuntimeException | Error e) {
            try (opened) {
                throw e;
            }
        }
    }

    /** Makes users fail from now on, rather than wait, when there is no provider. */
    synchronized void stopWaiting() {
        waitsForProvider = false;
        notifyAll();
    }

    @Override
    public synchronized void close() {
        closed = true;
        stopWaiting();
        vacate();
    }
}
