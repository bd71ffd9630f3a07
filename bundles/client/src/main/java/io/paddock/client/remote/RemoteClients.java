package io.paddock.client.remote;

import io.paddock.api.client.Client;
import io.paddock.api.client.Clients;
import io.paddock.api.client.ConnectionState;
import io.paddock.client.session.Loop;
import io.paddock.client.session.SessionClient;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Opens sessions with servers elsewhere. Its threads keep no process alive. */
public final class RemoteClients implements Clients, AutoCloseable {
    private final List<InetSocketAddress> servers;
    private final Transport transport;
    private final Loop loop = new Loop("paddock-remote");
    private final Set<SessionClient> open = ConcurrentHashMap.newKeySet();
    private volatile String lastFailure = "";
    private volatile @Nullable Duration granted;

    /** {@code servers} may be unresolved: names are looked up at each attempt. */
    public RemoteClients(List<InetSocketAddress> servers, Transport transport) {
        this.servers = List.copyOf(servers);
        this.transport = transport;
    }

    @Override
    public synchronized Client open(String name, Duration timeout) {
        if (loop.isStopped()) {
            throw new IllegalStateException("These clients have been closed");
        }
        var dialer = new SocketDialer(servers, transport, timeout, loop, failure -> lastFailure = failure);
        var client = new SessionClient(name, timeout, dialer, loop, false);
        client.addStateListener(state -> {
            if (state == ConnectionState.CONNECTED) {
                granted = client.timeout();
            }
        });
        open.add(client);
        client.whenEnded(() -> open.remove(client));
        return client;
    }

    @Override
    public Client openAsSuperUser(String name, Duration timeout) {
        throw new UnsupportedOperationException("Only a session inside the server can bypass ACLs without a login");
    }

    /** The timeout of the latest session. Empty until a server has granted one. */
    public Optional<Duration> grantedTimeout() {
        return Optional.ofNullable(granted);
    }

    /** Which server last failed and how, or nothing. */
    public String lastFailure() {
        return lastFailure;
    }

    @Override
    public synchronized void close() {
        open.stream().map(SessionClient::startClosing).toList().forEach(CompletableFuture::join);
        loop.stop();
    }
}
