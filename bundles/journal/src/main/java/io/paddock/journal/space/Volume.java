package io.paddock.journal.space;

import io.paddock.api.storage.DurableFiles;
import io.paddock.journal.Failures;
import io.paddock.journal.directory.Trees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The file system under one of the data directories. Part of its reserve is held as a file, which is given up when
 * space runs out, so that there is some left even if another program has taken all the rest.
 */
public final class Volume {
    private static final Logger LOG = LoggerFactory.getLogger(Volume.class);
    private static final long LEAST_RESERVE = 1 << 20;
    private static final long MOST_RESERVE = 128 << 20;
    private static final long MOST_BALLAST = 4 << 20;

    /** Measures file systems. */
    public interface Gauge {
        Gauge SYSTEM = new Gauge() {
            @Override
            public long size(Path folder) {
                return folder.toFile().getTotalSpace();
            }

            @Override
            public long free(Path folder) {
                return folder.toFile().getUsableSpace();
            }

            @Override
            public boolean isShared(Path folder, Path other) throws IOException {
                return Files.getAttribute(folder, "unix:dev").equals(Files.getAttribute(other, "unix:dev"));
            }
        };

        /** 0 if the file system does not tell. */
        long size(Path folder);

        long free(Path folder);

        boolean isShared(Path folder, Path other) throws IOException;
    }

    private final Path folder;
    private final Gauge gauge;
    private final Path ballast;
    private volatile long size;
    private volatile long held;

    Volume(Path folder, Gauge gauge) throws IOException {
        this.folder = folder;
        this.gauge = gauge;
        size = gauge.size(folder);
        ballast = folder.resolve("reserve");
        held = Trees.sizeOf(ballast);
        releaseIfFull();
    }

    Path folder() {
        return folder;
    }

    long reserve() {
        return Math.max(LEAST_RESERVE, Math.min(MOST_RESERVE, size / 8));
    }

    /** The bytes that the server can still write. */
    long free() {
        if (size == 0) {
            return Long.MAX_VALUE / 4;
        }
        releaseIfFull();
        return gauge.free(folder) + held;
    }

    private void releaseIfFull() {
        if (held > 0 && gauge.free(folder) < reserve() / 4) {
            held = 0;
            try {
                Files.deleteIfExists(ballast);
            } catch (IOException e) {
                LOG.warn("The reserved space could not be released: {}", Failures.describe(e));
            }
        }
    }

    /** Notes a change of the file system's size, and takes the space back if there is room. */
    void tend() {
        size = gauge.size(folder);
        int bytes = (int) Math.min(MOST_BALLAST, reserve() / 2);
        if (held == 0 && size > 0 && gauge.free(folder) >= reserve()) {
            // A file system that compresses would keep no room for zeros.
            byte[] noise = new byte[bytes];
            ThreadLocalRandom.current().nextBytes(noise);
            try {
                DurableFiles.replace(ballast, noise);
                held = bytes;
            } catch (IOException e) {
                LOG.debug("No space was reserved: {}", Failures.describe(e));
            }
        }
    }
}
