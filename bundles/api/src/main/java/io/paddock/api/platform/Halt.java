package io.paddock.api.platform;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Stops a server that cannot safely go on: unusable data, a port that is taken, a broken invariant. */
@ProviderType
public interface Halt {
    /**
     * Logs {@code reason}, which should name the cause and the remedy, and ends the process with a failure status. It
     * may return first, and may be called from any thread.
     */
    void halt(String reason, @Nullable Throwable cause);
}
