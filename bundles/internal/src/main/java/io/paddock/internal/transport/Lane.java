package io.paddock.internal.transport;

import org.osgi.annotation.versioning.ProviderType;

/** The server's share of one event loop: its connections, their watches and its view of the tree. */
@ProviderType
public interface Lane {
    /** How often the loop calls {@link #tick}, as a fixed delay. */
    long TICK_MILLIS = 50;

    /** Takes on a connection that did not open with a four-letter word. */
    Receiver accept(Link link);

    void tick();

    /** Closes every link, and stops following commits. Sessions live on. */
    void close();
}
