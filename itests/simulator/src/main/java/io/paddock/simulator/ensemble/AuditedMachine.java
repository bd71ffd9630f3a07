package io.paddock.simulator.ensemble;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Leadership;
import io.paddock.api.replication.MembershipChange;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.StateMachine;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.World;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stands between a server and its quorum and journal, and tells the ledger what passes. */
final class AuditedMachine implements StateMachine {
    private final StateMachine machine;
    private final ServerProcess process;
    private final long id;
    private final World world;
    private final Ledger ledger;

    AuditedMachine(StateMachine machine, ServerProcess process, Host host) {
        this.machine = machine;
        this.process = process;
        this.id = host.id();
        this.world = host.ensemble.world();
        this.ledger = host.ensemble.ledger();
    }

    @Override
    public void restore(Snapshot snapshot) {
        world.trace(() -> "server " + id + " restores " + Zxid.toString(snapshot.zxid()));
        ledger.compare(id, snapshot);
        process.restored();
        machine.restore(snapshot);
    }

    @Override
    public @Nullable Entry decide(List<byte[]> requests, long firstZxid, long maxZxid, Leadership leadership) {
        Entry entry = machine.decide(requests, firstZxid, maxZxid, leadership);
        if (entry != null) {
            ledger.proposed(id, entry);
        }
        return entry;
    }

    @Override
    public Entry announce(MembershipChange change, long zxid) {
        Entry entry = machine.announce(change, zxid);
        ledger.proposed(id, entry);
        return entry;
    }

    @Override
    public void commit(long zxid) {
        for (Entry entry : machine.uncommitted()) {
            if (entry.last() <= zxid) {
                ledger.committed(id, entry);
            }
        }
        machine.commit(zxid);
    }

    @Override
    public void truncateAfter(long zxid) {
        world.trace(() -> "server " + id + " truncates after " + Zxid.toString(zxid));
        world.reached(Milestone.TRUNCATION);
        machine.truncateAfter(zxid);
    }

    @Override
    public void roleChanged(Role role) {
        process.roleChanged(role);
        machine.roleChanged(role);
    }

    @Override
    public void inTouch(long sentNanos) {
        process.inTouch(sentNanos);
        machine.inTouch(sentNanos);
    }

    @Override
    public Snapshot snapshot() {
        return machine.snapshot();
    }

    @Override
    public List<Entry> uncommitted() {
        return machine.uncommitted();
    }

    @Override
    public Snapshot.Builder snapshotBuilder() {
        return machine.snapshotBuilder();
    }

    @Override
    public void accept(Entry entry) {
        machine.accept(entry);
    }

    @Override
    public void assigned(long serverId, @Nullable InetSocketAddress clientAddress) {
        machine.assigned(serverId, clientAddress);
    }

    @Override
    public boolean isTakingSessionAway() {
        return machine.isTakingSessionAway();
    }

    @Override
    public long shortestLeaseNanos() {
        return machine.shortestLeaseNanos();
    }

    @Override
    public void tick(@Nullable Leadership leadership) {
        machine.tick(leadership);
    }
}
