package io.paddock.internal.storage;

import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Standing;
import io.paddock.api.replication.StateMachine;
import java.io.IOException;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** The service that opens a member's data directory. */
@ProviderType
public interface Storage {
    /**
     * Recovers {@code machine}, which is empty: restores the newest snapshot, has it accept the log after that, and
     * commits up to the recorded commit point. From then on the journal checkpoints {@link StateMachine#snapshot} by
     * itself.
     *
     * @param whenFailed is told, on any thread, why the disk has failed; it must not block. The journal is then good
     *     only for closing, after which the directory may be opened again
     * @throws UnrecoverableException if data is damaged or missing
     * @throws IOException with a message for the operator that names the file, the cause and the remedy
     */
    Journal open(StateMachine machine, Consumer<String> whenFailed) throws IOException;

    /**
     * Moves the data, which must not be open, to where an operator can look at it. The next {@link #open} finds no
     * history, and the standing {@link Standing#SET_ASIDE}. After a crash this has happened wholly or not at all.
     */
    void setAside(String reason) throws IOException;

    /**
     * The bytes by which the tree may grow before a disk is down to its reserve, or {@link Long#MAX_VALUE} while nothing
     * is open. Below zero the tree should not grow. Any thread may call this; it reads one field.
     */
    long room();

    /**
     * The bytes that may still be logged without taking the space of the next checkpoint, which is what frees the log.
     * It lasts longer than {@link #room}, and is otherwise like it.
     */
    long logRoom();
}
