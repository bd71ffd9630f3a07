package io.paddock.tools;

import io.paddock.internal.offline.OfflineStorage;
import io.paddock.internal.offline.Progress;
import java.io.IOException;

/** Reads data that a running server may purge or replace meanwhile. */
final class Readings {
    private static final int ATTEMPTS_BESIDE_A_SERVER = 3;

    @FunctionalInterface
    interface Reading<T> {
        T from(OfflineStorage.Reader data) throws IOException;
    }

    private Readings() {}

    /** Beside a server, only a failure that repeats counts. */
    static <T> T read(OfflineStorage storage, boolean serverRuns, Progress progress, Reading<T> reading)
            throws IOException {
        for (int attempt = 1; ; attempt++) {
            try (OfflineStorage.Reader data = storage.reader(serverRuns, progress)) {
                return reading.from(data);
            } catch (IOException e) {
                if (!serverRuns) {
                    throw e;
                }
                if (attempt == ATTEMPTS_BESIDE_A_SERVER) {
                    throw new IOException(
                            e.getMessage() + " A server is using these files, which may be the cause: to be sure,"
                                    + " stop it and try again.",
                            e);
                }
            }
        }
    }
}
