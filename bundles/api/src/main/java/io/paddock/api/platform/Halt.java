package io.paddock.api.platform;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** Stops a server that cannot safely go on: unusable data, a port that is taken, a broken invariant. */
@ProviderType
public interface Halt {
    /** The exit status for anything unexpected. All statuses are ZooKeeper's. */
    int FAILED = 1;

    int BAD_SETTINGS = 2;
    int UNUSABLE_DATA = 3;
    int PEER_PORT_TAKEN = 14;

    /**
     * Logs {@code reason}, which should name the cause and the remedy, and ends the process with a failure status. It
     * may return first, and may be called from any thread. Inside Karaf it stops only the server.
     */
    void halt(String reason, @Nullable Throwable cause);

    /** The same, with {@code status} as the exit status where the process is Paddock's own. */
    default void halt(int status, String reason, @Nullable Throwable cause) {
        halt(reason, cause);
    }
}
