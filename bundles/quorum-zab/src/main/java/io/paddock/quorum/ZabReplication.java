package io.paddock.quorum;

import io.paddock.api.platform.Halt;
import io.paddock.api.replication.Journal;
import io.paddock.api.replication.Replica;
import io.paddock.api.replication.Replication;
import io.paddock.api.replication.StateMachine;
import io.paddock.internal.security.PeerAuthentication;
import io.paddock.internal.security.Tls;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Endpoint;
import io.paddock.quorum.membership.Member;
import io.paddock.quorum.net.PeerSecurity;
import io.paddock.quorum.net.Sockets;
import io.paddock.quorum.zab.Settings;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.metatype.annotations.Designate;

/** Offers ZAB as the server's {@link Replication}. */
@Component(configurationPid = QuorumConfig.PID, configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = QuorumConfig.class)
public final class ZabReplication implements Replication {
    private final Halt halt;
    private final QuorumConfig atStart;
    private final PeerSecurity security;
    /** Loading Netty takes a while, which recovery need not wait for. */
    private final CompletableFuture<Void> nettyLoaded =
            CompletableFuture.runAsync(Sockets::load, task -> new Thread(task, "paddock-quorum-load").start());

    private Settings settings;
    private @Nullable ZabReplica replica;

    @Activate
    public ZabReplication(@Reference Halt halt, QuorumConfig config) {
        this.halt = halt;
        this.atStart = config;
        this.settings = SettingsReader.read(config);
        this.security = new PeerSecurity(QuorumSettingsCheck.policyOf(config));
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC, target = Tls.FOR_PEERS)
    void setTls(Tls keys) {
        security.useTls(keys);
    }

    void unsetTls(Tls keys) {
        security.dropTls(keys);
    }

    @Reference(cardinality = ReferenceCardinality.OPTIONAL, policy = ReferencePolicy.DYNAMIC)
    void setSasl(PeerAuthentication logins) {
        security.useSasl(logins);
    }

    void unsetSasl(PeerAuthentication logins) {
        security.dropSasl(logins);
    }

    @Modified
    synchronized void change(QuorumConfig config) {
        security.follow(QuorumSettingsCheck.policyOf(config));
        settings = SettingsReader.of(config, settings.id(), settings.file(), atStart.standaloneEnabled());
        if (replica != null) {
            replica.change(settings);
        }
    }

    @Override
    public synchronized Replica start(StateMachine machine, Journal journal) throws IOException {
        nettyLoaded.join();
        replica = ZabReplica.start(settings, atStart.quorumListenOnAllIPs(), security, machine, journal, halt);
        return replica;
    }

    @Override
    public synchronized List<InetSocketAddress> ownAddresses() {
        Member own = settings.file().member(settings.id());
        if (own == null) {
            return List.of();
        }
        Stream<Endpoint> forPeers = own.addresses().stream()
                .filter(address -> !settings.isStandalone())
                .flatMap(address -> Stream.of(address.quorum(), address.election()))
                .map(endpoint ->
                        atStart.quorumListenOnAllIPs() ? new Endpoint(Endpoint.ANY_HOST, endpoint.port()) : endpoint);
        return Stream.concat(forPeers, Stream.ofNullable(own.client()))
                .map(endpoint -> new InetSocketAddress(endpoint.host(), endpoint.port()))
                .toList();
    }

    @Override
    public synchronized boolean hasOtherVoters(byte @Nullable [] membership) {
        // The file may be older than a reconfig that left this server alone.
        return settings.file().hasVoterBesides(settings.id())
                && (membership == null || Charter.decode(membership).voting().hasVoterBesides(settings.id()));
    }
}
