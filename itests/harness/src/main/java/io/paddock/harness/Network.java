package io.paddock.harness;

import io.paddock.drill.Relays;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;

/** The links between a cluster's members, which can go silent as {@link Relays} describes. */
public final class Network implements Closeable {
    private volatile Duration delay = Duration.ZERO;
    private final Relays relays = new Relays(out -> delay.isZero() ? out : new LateStream(out, delay));

    Network() {}

    /** On connections made from now on, everything arrives this much later, each way. */
    public void delay(Duration oneWay) {
        delay = oneWay;
    }

    /** Silences what {@code from} sends to {@code to}, but not the way back. */
    public void cutOneWay(Server from, Server to) {
        relays.cutOneWay(from.id(), to.id());
    }

    /** Silences both ways between {@code server} and each of {@code others}. Clients still reach them all. */
    public void cut(Server server, Collection<Server> others) {
        others.forEach(other -> relays.cut(server.id(), other.id()));
    }

    public void heal() {
        relays.heal();
    }

    int relay(Server from, Server to, int port, int targetPort) throws IOException {
        return relays.relay(from.id(), to.id(), port, targetPort);
    }

    @Override
    public void close() throws IOException {
        relays.close();
    }
}
