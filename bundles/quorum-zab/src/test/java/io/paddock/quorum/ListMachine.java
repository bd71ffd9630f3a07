package io.paddock.quorum;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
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
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A state machine whose state is a list of words. Each request is one word, and takes one zxid. */
public class ListMachine implements StateMachine {
    /** A request that asks for a reconfig: this, then joining, leaving and newMembers between spaces, "-" for null. */
    public static final String RECONFIG = "reconfig ";

    public volatile Role role = Role.LOOKING;
    public volatile Words committed = new Words(0, null, List.of());
    public final List<ErrorCode> refusals = new ArrayList<>();
    public String published = "";
    public InetSocketAddress clientAddress;
    public Leadership leadership;
    public long inTouchNanos = -1;
    public int restores;

    private final List<Entry> chain = new ArrayList<>();

    /** The committed state. */
    public record Words(long zxid, byte[] membership, List<String> words) implements Snapshot {
        @Override
        public Iterator<Item> items() {
            byte[] head =
                    new WireWriter().writeLong(zxid).writeBytes(membership).toArray();
            return IntStream.rangeClosed(0, words.size())
                    .mapToObj(i -> new Item(
                            new WireWriter().writeInt(i).toArray(),
                            i == 0 ? head : words.get(i - 1).getBytes(UTF_8)))
                    .iterator();
        }
    }

    @Override
    public Snapshot snapshot() {
        return committed;
    }

    @Override
    public List<Entry> uncommitted() {
        return List.copyOf(chain);
    }

    @Override
    public Snapshot.Builder snapshotBuilder() {
        List<byte[]> values = new ArrayList<>();
        return new Snapshot.Builder() {
            @Override
            public void add(byte[] key, byte[] value) {
                values.add(value);
            }

            @Override
            public Snapshot build() {
                var head = new WireReader(values.get(0));
                return new Words(
                        head.readLong(),
                        head.readNullableBytes(),
                        values.stream()
                                .skip(1)
                                .map(word -> new String(word, UTF_8))
                                .toList());
            }
        };
    }

    @Override
    public void restore(Snapshot snapshot) {
        restores++;
        committed = (Words) snapshot;
        chain.clear();
    }

    @Override
    public Entry decide(List<byte[]> requests, long firstZxid, long maxZxid, Leadership leader) {
        assertThat(role).isIn(Role.LEADER, Role.STANDALONE);
        var payload = new WireWriter();
        long zxid = firstZxid;
        MembershipChange change = null;
        for (byte[] request : requests) {
            String word = new String(request, UTF_8);
            if (zxid > maxZxid) {
                break;
            }
            if (word.startsWith(RECONFIG) && change == null) {
                change = plan(word, zxid, leader);
            }
            payload.writeBytes(request);
            zxid++;
        }
        return add(firstZxid, zxid - 1, change, payload.toArray());
    }

    private MembershipChange plan(String word, long zxid, Leadership leader) {
        List<String> parts = Stream.of(word.split(" ", -1))
                .map(part -> part.equals("-") ? null : part)
                .toList();
        try {
            return leader.plan(parts.get(1), parts.get(2), parts.get(3), -1, zxid);
        } catch (RefusedException e) {
            refusals.add(e.code());
            return null;
        }
    }

    @Override
    public Entry announce(MembershipChange change, long zxid) {
        return add(zxid, zxid, change, new byte[0]);
    }

    private Entry add(long first, long last, MembershipChange change, byte[] payload) {
        published = change == null ? published : change.published();
        var entry = new Entry(end(), first, last, change == null ? null : change.record(), payload);
        chain.add(entry);
        return entry;
    }

    private long end() {
        return chain.isEmpty() ? committed.zxid() : chain.get(chain.size() - 1).last();
    }

    @Override
    public void accept(Entry entry) {
        assertThat(entry.previous()).isEqualTo(end());
        chain.add(entry);
    }

    @Override
    public void commit(long zxid) {
        while (committed.zxid() < zxid) {
            Entry entry = chain.remove(0);
            List<String> words = new ArrayList<>(committed.words());
            for (var in = new WireReader(entry.payload()); in.hasRemaining(); ) {
                words.add(in.readString());
            }
            committed = new Words(
                    entry.last(), entry.membership() == null ? committed.membership() : entry.membership(), words);
        }
    }

    @Override
    public void truncateAfter(long zxid) {
        assertThat(zxid).isGreaterThanOrEqualTo(committed.zxid());
        chain.removeIf(entry -> entry.last() > zxid);
    }

    @Override
    public void assigned(long serverId, InetSocketAddress address) {
        clientAddress = address;
    }

    @Override
    public void roleChanged(Role next) {
        assertThat(next == Role.LOOKING || inTouchNanos != -1)
                .as("in touch before serving")
                .isTrue();
        role = next;
    }

    @Override
    public void inTouch(long sentNanos) {
        inTouchNanos = sentNanos;
    }

    @Override
    public boolean isTakingSessionAway() {
        return false;
    }

    @Override
    public long shortestLeaseNanos() {
        return SECONDS.toNanos(1);
    }

    @Override
    public void tick(Leadership leader) {
        leadership = leader;
    }
}
