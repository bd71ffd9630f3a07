package io.paddock.internal.transport;

import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** The server, as a transport sees it. */
@ProviderType
public interface ClientService {
    /**
     * Opens the lane for one event loop. Call it, and every method of the lane and its receivers, on that loop.
     *
     * @param loop runs tasks from any thread, in order, after the input it is now handling; it drops them once stopped
     */
    Lane openLane(Executor loop);

    /** Says that a transport has begun to listen for clients. The server is ready only while one does. */
    void portOpened();

    /** Takes back one {@link #portOpened}. */
    void portClosed();

    /** Where the server and its transport count the clients that run into a limit. */
    LimitCounts limitCounts();

    /** Empty if {@code name} is no four-letter word. */
    Optional<Word> word(String name);

    /**
     * Tells {@code listener} the client address in this member's own {@code server.N} line, or that there is none:
     * once that is known, and at each change. It replaces the previous listener, and is called on any thread.
     */
    void followMemberAddress(Consumer<Optional<InetSocketAddress>> listener);
}
