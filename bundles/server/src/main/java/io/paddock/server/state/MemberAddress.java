package io.paddock.server.state;

import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes the client address in this member's own {@code server.N} line from the quorum to the transport. */
public final class MemberAddress {
    private Consumer<Optional<InetSocketAddress>> listener = address -> {};
    private boolean known;
    private @Nullable InetSocketAddress address;

    public synchronized void follow(Consumer<Optional<InetSocketAddress>> replacement) {
        listener = replacement;
        if (known) {
            listener.accept(Optional.ofNullable(address));
        }
    }

    synchronized void set(@Nullable InetSocketAddress assigned) {
        if (!known || !Objects.equals(address, assigned)) {
            known = true;
            address = assigned;
            listener.accept(Optional.ofNullable(address));
        }
    }
}
