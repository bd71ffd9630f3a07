package io.paddock.internal.transport;

import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** One client connection, used only on its event loop. After a close, every method does nothing. */
@ConsumerType
public interface Link {
    Peer peer();

    /** Whether the client is inside the server's own process, and so need not authenticate. */
    default boolean isLocal() {
        return false;
    }

    /** Identities that the transport itself vouches for. Only a link inside the server's own process has any. */
    default List<Identity> identities() {
        return List.of();
    }

    /** Copies bytes, which hold their own length prefixes, to be sent at the next {@link #flush}. */
    void write(byte[] bytes, int offset, int length);

    void flush();

    /** False while so much is written and unsent, flushed or not, that the server should write no more. */
    boolean hasRoom();

    /** The memory that unsent output takes up, with input that a {@link #pause} keeps waiting. */
    default long bufferedBytes() {
        return 0;
    }

    /** Delivers no further frame, not even one already read, until {@link #resume}. */
    void pause();

    void resume();

    /** Delivers no further frame, sends what was written, and closes; soon, even if the client does not read. */
    void close();

    /** Closes at once, and drops what was not flushed. */
    void abort();
}
