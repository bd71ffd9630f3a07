package io.paddock.internal.transport;

import org.osgi.annotation.versioning.ProviderType;

/** The server's share of one event loop: its connections, their watches and its view of the tree. */
@ProviderType
public interface Lane {
    /** How long the loop waits between calls to {@link #tick}. */
    long TICK_MILLIS = 50;

    /** How long the next tick may wait if the lane {@link #isAtRest}, and no input comes. */
    long RESTING_TICK_MILLIS = 250;

    /** Takes on a connection that did not open with a four-letter word. */
    Receiver accept(Link link);

    void tick();

    /** Whether nothing will soon fall due. Each tick wakes a thread, and those are most of what an idle server costs. */
    default boolean isAtRest() {
        return false;
    }

    /** Closes every link, and stops following commits. Sessions live on. */
    void close();
}
