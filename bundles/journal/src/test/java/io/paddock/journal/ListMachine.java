package io.paddock.journal;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Leadership;
import io.paddock.api.replication.MembershipChange;
import io.paddock.api.replication.Role;
import io.paddock.api.replication.Snapshot;
import io.paddock.api.replication.StateMachine;
import io.paddock.wire.WireReader;
import io.paddock.wire.WireWriter;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;

/** A state machine whose state is the entries themselves, so that a test can compare histories. */
public final class ListMachine implements StateMachine {
    private final List<Entry> entries = new ArrayList<>();
    private int committed;
    private int mostUncommitted;

    /** Makes it fail at whatever it is given, as a bug would. */
    boolean faulty;

    /** A history as a snapshot: one record an entry. */
    public record Frozen(List<Entry> entries) implements Snapshot {
        @Override
        public long zxid() {
            return lastOf(entries);
        }

        @Override
        public byte[] membership() {
            return null;
        }

        @Override
        public Iterator<Item> items() {
            return entries.stream().map(ListMachine::toItem).iterator();
        }
    }

    public static long lastOf(List<Entry> entries) {
        return entries.isEmpty() ? 0 : entries.get(entries.size() - 1).last();
    }

    /** A history in a form that can be compared. */
    public static List<String> describe(List<Entry> entries) {
        return entries.stream()
                .map(e -> Long.toHexString(e.last()) + ":"
                        + Arrays.hashCode(toItem(e).value()))
                .toList();
    }

    private static Snapshot.Item toItem(Entry entry) {
        var value = new WireWriter().writeLong(entry.previous()).writeLong(entry.first());
        value.writeBytes(entry.membership()).writeBytes(entry.payload());
        return new Snapshot.Item(new WireWriter().writeLong(entry.last()).toArray(), value.toArray());
    }

    /** Committed and uncommitted entries. */
    public synchronized List<Entry> history() {
        return List.copyOf(entries);
    }

    public synchronized long last() {
        return lastOf(entries);
    }

    public synchronized long committedZxid() {
        return lastOf(entries.subList(0, committed));
    }

    public synchronized int mostUncommitted() {
        return mostUncommitted;
    }

    @Override
    public synchronized Snapshot snapshot() {
        return new Frozen(List.copyOf(entries.subList(0, committed)));
    }

    @Override
    public synchronized List<Entry> uncommitted() {
        return List.copyOf(entries.subList(committed, entries.size()));
    }

    @Override
    public Snapshot.Builder snapshotBuilder() {
        List<Entry> built = new ArrayList<>();
        return new Snapshot.Builder() {
            @Override
            public void add(byte[] key, byte[] value) {
                failIfFaulty();
                var in = new WireReader(value);
                long last = new WireReader(key).readLong();
                built.add(new Entry(in.readLong(), in.readLong(), last, in.readNullableBytes(), in.readBytes()));
            }

            @Override
            public Snapshot build() {
                return new Frozen(built);
            }
        };
    }

    @Override
    public synchronized void restore(Snapshot snapshot) {
        entries.clear();
        entries.addAll(((Frozen) snapshot).entries());
        committed = entries.size();
    }

    @Override
    public synchronized void accept(Entry entry) {
        failIfFaulty();
        if (entry.previous() != last()) {
            throw new AssertionError("a hole before " + Zxid.toString(entry.last()));
        }
        entries.add(entry);
        mostUncommitted = Math.max(mostUncommitted, entries.size() - committed);
    }

    @Override
    public synchronized void commit(long zxid) {
        if (zxid > last()) {
            throw new AssertionError("a commit beyond the end: " + Zxid.toString(zxid));
        }
        while (committed < entries.size() && entries.get(committed).last() <= zxid) {
            committed++;
        }
    }

    @Override
    public synchronized void truncateAfter(long zxid) {
        entries.removeIf(entry -> entry.last() > zxid);
    }

    @Override
    public Entry decide(List<byte[]> requests, long firstZxid, long maxZxid, Leadership leadership) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Entry announce(MembershipChange change, long zxid) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void assigned(long serverId, InetSocketAddress clientAddress) {}

    @Override
    public void roleChanged(Role role) {}

    @Override
    public void inTouch(long sentNanos) {}

    @Override
    public boolean isTakingSessionAway() {
        return false;
    }

    @Override
    public long shortestLeaseNanos() {
        return Long.MAX_VALUE;
    }

    @Override
    public void tick(Leadership leadership) {}

    private void failIfFaulty() {
        if (faulty) {
            throw new IllegalStateException("a bug");
        }
    }
}
