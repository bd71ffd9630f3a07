package io.paddock.internal.offline;

import io.paddock.api.offline.Invocation;
import io.paddock.api.platform.Halt;
import io.paddock.api.platform.Ready;
import java.io.IOException;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * The work behind a verb such as {@code paddock check}. The launcher starts the settings, features and drop-ins that a
 * server would have, and the feature {@code tools} too. {@link Ready} is never registered, so nothing serves.
 */
@ConsumerType
public interface Tool {
    String name();

    /**
     * Returns the exit status of the process.
     *
     * @throws IOException with a message for the operator; the status is then {@link Halt#UNUSABLE_DATA}
     */
    int run(Invocation invocation) throws IOException;
}
