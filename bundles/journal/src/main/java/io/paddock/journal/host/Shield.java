package io.paddock.journal.host;

import static java.util.Objects.requireNonNull;

import io.paddock.journal.Failures;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/**
 * Keeps I/O off the framework's threads. An interrupt, such as Ctrl-C in the shell, closes any file that its thread is
 * using, and that would pass for a failing disk.
 */
final class Shield {
    /** Work that may touch the disk. */
    @FunctionalInterface
    interface Task<T> {
        T call() throws IOException;
    }

    private Shield() {}

    /** Runs {@code task} to its end on a thread of its own. Whatever it throws becomes an {@link IOException}. */
    static <T> T call(Task<T> task) throws IOException {
        var result = new CompletableFuture<T>();
        try (var worker = new Worker("paddock-storage")) {
            worker.execute(() -> {
                try {
                    result.complete(task.call());
                } catch (IOException | RuntimeException | Error e) {
                    result.completeExceptionally(e);
                }
            });
        }
        try {
            return result.join();
        } catch (CompletionException e) {
            Throwable cause = requireNonNull(e.getCause());
            throw cause instanceof IOException io ? io : new IOException("Storage met " + Failures.describe(cause), e);
        }
    }
}
