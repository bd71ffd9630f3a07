package io.paddock.config;

import io.paddock.config.routing.Layer;
import io.paddock.internal.platform.ChangeRefusedException;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Follows the settings file by reading it again and again. That sees a write in place, a renamed copy and a swapped
 * symbolic link alike, on any file system.
 */
final class FileWatch {

    private static final Logger LOG = LoggerFactory.getLogger(FileWatch.class);

    private final Path file;
    private final Consumer<Layer> edited;
    private Reading lastSeen;
    private Reading lastHandled;

    FileWatch(Path file, Layer current, Consumer<Layer> edited) {
        this.file = file;
        this.edited = edited;
        lastSeen = new Reading(current, "");
        lastHandled = lastSeen;
    }

    /**
     * Acts on an edit once two polls in a row agree, so that a file being written is not taken for finished.
     *
     * @return whether the settings differ from the poll before
     */
    boolean poll() {
        Reading now = read();
        boolean settled = now.equals(lastSeen);
        lastSeen = now;
        if (settled && !now.equals(lastHandled)) {
            lastHandled = now;
            try {
                edited.accept(now.orThrow());
            } catch (ChangeRefusedException e) {
                LOG.error("The edit is refused, and the settings stay as they were. {}", e.getMessage());
            }
        }
        return !settled;
    }

    private Reading read() {
        try {
            return new Reading(Layer.read(file), "");
        } catch (ChangeRefusedException e) {
            return new Reading(null, String.valueOf(e.getMessage()));
        }
    }

    private record Reading(@Nullable Layer layer, String problem) {
        Layer orThrow() {
            if (layer == null) {
                throw new ChangeRefusedException(problem);
            }
            return layer;
        }
    }
}
