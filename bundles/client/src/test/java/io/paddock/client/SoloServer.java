package io.paddock.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.paddock.api.Zxid;
import io.paddock.api.acl.Access;
import io.paddock.api.acl.AclProvider;
import io.paddock.api.acl.Identity;
import io.paddock.api.acl.Peer;
import io.paddock.api.replication.EnsembleStatus;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Leadership;
import io.paddock.api.replication.MembershipChange;
import io.paddock.api.replication.Replica;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.StateMachine;
import io.paddock.server.Server;
import io.paddock.server.context.Clock;
import io.paddock.server.context.ServerSettings;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;

/** The real server, under a replica that commits at once and keeps nothing. */
final class SoloServer implements Replica {
    private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
    private final StateMachine machine;
    private long zxid = Zxid.of(1, 0);
    final Server server;

    private final Leadership leadership = new Leadership() {
        @Override
        public long lastHeardNanos(long serverId) {
            return System.nanoTime();
        }

        @Override
        public MembershipChange plan(String joining, String leaving, String members, long from, long at) {
            throw new UnsupportedOperationException();
        }
    };

    SoloServer() {
        var settings = new ServerSettings(100, 60_000, 1_000, false, true, false, true, false, Set.of());
        server = new Server(settings, Clock.SYSTEM, new Random(1), Runnable::run, (reason, cause) -> {
            throw new AssertionError(reason, cause);
        });
        server.schemes().add(new Names(), "test");
        machine = server.stateMachine();
        machine.assigned(1, null);
        machine.roleChanged(Role.STANDALONE);
        server.connect(this);
        var unused = thread.scheduleWithFixedDelay(this::tick, 0, 10, MILLISECONDS);
    }

    /** Takes a client's word for who it is. */
    private static final class Names implements AclProvider {
        @Override
        public String scheme() {
            return "name";
        }

        @Override
        public boolean isValid(String aclId) {
            return true;
        }

        @Override
        public List<Identity> authenticate(Peer peer, byte[] credentials) {
            return List.of(new Identity("name", new String(credentials, UTF_8)));
        }

        @Override
        public boolean matches(Identity identity, String aclId, Access access) {
            return identity.id().equals(aclId);
        }
    }

    private void tick() {
        machine.inTouch(System.nanoTime());
        machine.tick(leadership);
    }

    @Override
    public void submit(byte[] requests) {
        thread.execute(() -> {
            Entry entry = machine.decide(List.of(requests), zxid + 1, Zxid.of(1, Zxid.LAST_COUNTER), leadership);
            if (entry != null) {
                zxid = entry.last();
                machine.commit(zxid);
            }
        });
    }

    @Override
    public EnsembleStatus status() {
        throw new UnsupportedOperationException();
    }

    @Override
    public void transferLeadership(long serverId) {}

    @Override
    public void advertise(Map<String, String> facts) {}

    @Override
    public void close() {
        thread.shutdownNow();
    }
}
