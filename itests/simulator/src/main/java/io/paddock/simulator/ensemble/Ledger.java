package io.paddock.simulator.ensemble;

import io.paddock.api.Zxid;
import io.paddock.api.replication.Entry;
import io.paddock.api.replication.Snapshot;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Membership;
import io.paddock.simulator.disk.Drive;
import io.paddock.simulator.world.Milestone;
import io.paddock.simulator.world.Promise;
import io.paddock.simulator.world.World;
import io.paddock.tree.Session;
import io.paddock.tree.Step;
import io.paddock.tree.Tree;
import io.paddock.tree.TreeSnapshot;
import io.paddock.tree.Txn;
import io.paddock.tree.TxnCodec;
import io.paddock.wire.WireReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The one history: each entry as the first server committed it, and the tree after each transaction. */
public final class Ledger {
    private static final Txn NOTHING = new Txn.Write(Txn.NO_SESSION, List.of());

    private record Page(Entry entry, TreeSnapshot after) {}

    private final World world;
    private final LongFunction<Drive> drives;
    private final List<Step> steps = new ArrayList<>(List.of(new Step(NOTHING, Tree.INITIAL, List.of())));
    private final Map<Long, Integer> stepByZxid = new HashMap<>(Map.of(0L, 0));
    private final Map<Long, Page> pageByLast = new HashMap<>();
    private final Map<Long, Long> proposerByEpoch = new HashMap<>();
    private final Map<Long, Long> beganByEpoch = new HashMap<>();
    private final List<Consumer<Step>> readers = new ArrayList<>();
    private byte @Nullable [] membership;
    private @Nullable Charter charter;
    private List<Long> voters = List.of();

    Ledger(World world, LongFunction<Drive> drives) {
        this.world = world;
        this.drives = drives;
    }

    /** Shows {@code reader} each transaction at the moment of its first commit. */
    public void follow(Consumer<Step> reader) {
        readers.add(reader);
    }

    public Tree tree() {
        return steps.get(steps.size() - 1).tree();
    }

    public long last() {
        return tree().zxid();
    }

    /** The committed membership; null if the ensemble is not founded yet, or is one standalone server. */
    public @Nullable Charter charter() {
        return charter;
    }

    public Step step(long zxid) {
        return steps.get(indexOf(zxid));
    }

    public Tree treeBefore(long zxid) {
        return steps.get(indexOf(zxid) - 1).tree();
    }

    /** The transactions after {@code from}, up to and including {@code to}. */
    public List<Step> between(long from, long to) {
        return steps.subList(indexOf(from) + 1, indexOf(to) + 1);
    }

    /** When the leader that made {@code zxid} began to serve. */
    public long epochBegan(long zxid) {
        return beganByEpoch.getOrDefault(Zxid.epoch(zxid), 0L);
    }

    private int indexOf(long zxid) {
        Integer index = stepByZxid.get(zxid);
        if (index == null) {
            throw Promise.COMMITTED_REPLIES.broken("a client saw " + Zxid.toString(zxid) + ", which is not committed");
        }
        return index;
    }

    void beganToLead(long epoch) {
        if (beganByEpoch.putIfAbsent(epoch, world.now()) == null && beganByEpoch.size() > 1) {
            world.reached(Milestone.LEADER_CHANGE);
        }
    }

    void proposed(long server, Entry entry) {
        long epoch = Zxid.epoch(entry.last());
        long proposer = proposerByEpoch.computeIfAbsent(epoch, unused -> server);
        if (proposer != server) {
            throw Promise.ONE_HISTORY.broken("servers " + proposer + " and " + server + " both led epoch " + epoch);
        }
        if (Zxid.epoch(entry.first()) != epoch || Zxid.counter(entry.first()) == 0) {
            throw Promise.ONE_HISTORY.broken("the zxid counter carried into the epoch in " + describe(entry));
        }
    }

    void committed(long server, Entry entry) {
        Page page = pageByLast.get(entry.last());
        if (page == null && entry.previous() == last()) {
            // A change of membership needs a quorum of the old voters and one of the new.
            if (charter != null || entry.membership() == null) {
                requireMajority(charter == null ? List.of(server) : voters, server, entry);
            }
            if (entry.membership() != null) {
                adopt(entry.membership());
                requireMajority(voters, server, entry);
            }
            write(entry);
        } else if (page == null || !areSame(page.entry(), entry)) {
            throw Promise.ONE_HISTORY.broken("server " + server + " committed " + describe(entry)
                    + ", which is not in the history up to " + Zxid.toString(last()));
        }
    }

    /** Checks a server's whole state, record by record. */
    void compare(long server, Snapshot state) {
        Page page = pageByLast.get(state.zxid());
        Snapshot expected = page == null ? new TreeSnapshot(Tree.INITIAL, null) : page.after();
        if (!areSame(expected.items(), state.items())) {
            throw Promise.ONE_HISTORY.broken(
                    "the tree of server " + server + " at " + Zxid.toString(state.zxid()) + " is not the history's");
        }
    }

    private void requireMajority(List<Long> voters, long server, Entry entry) {
        List<Long> holders = new ArrayList<>(voters);
        holders.removeIf(voter -> !drives.apply(voter).vouchesFor(entry.last()));
        if (2 * holders.size() <= voters.size()) {
            throw Promise.DURABILITY.broken("server " + server + " committed " + describe(entry)
                    + ", which of the voters " + voters + " only " + holders + " have on disk");
        }
    }

    private static List<Long> votersOf(Membership members) {
        List<Long> voters = new ArrayList<>();
        members.members().forEach((id, member) -> {
            if (!member.observer()) {
                voters.add(id);
            }
        });
        return voters;
    }

    private void adopt(byte[] record) {
        boolean founded = charter != null;
        membership = record;
        charter = Charter.decode(record);
        voters = votersOf(charter.voting());
        if (founded) {
            world.reached(charter.awaitsJoiners() ? Milestone.JOINER_AWAITED : Milestone.MEMBERSHIP_CHANGE);
        }
    }

    private void write(Entry entry) {
        var payload = new WireReader(entry.payload());
        long time = payload.hasRemaining() ? payload.readLong() : 0;
        for (long zxid = entry.first(); zxid <= entry.last(); zxid++) {
            Step step = tree().apply(entry.payload().length == 0 ? NOTHING : TxnCodec.read(payload), zxid, time);
            stepByZxid.put(zxid, steps.size());
            steps.add(step);
            world.trace(() -> "committed " + Zxid.toString(step.tree().zxid()) + " " + describe(step.txn()));
            readers.forEach(reader -> reader.accept(step));
        }
        pageByLast.put(entry.last(), new Page(entry, new TreeSnapshot(tree(), membership)));
        if (Zxid.counter(entry.last()) == Zxid.LAST_COUNTER) {
            world.reached(Milestone.COUNTER_EXHAUSTED);
        }
    }

    private static boolean areSame(Entry one, Entry other) {
        return one.previous() == other.previous()
                && one.first() == other.first()
                && Arrays.equals(one.membership(), other.membership())
                && Arrays.equals(one.payload(), other.payload());
    }

    private static boolean areSame(Iterator<Snapshot.Item> one, Iterator<Snapshot.Item> other) {
        while (one.hasNext() && other.hasNext()) {
            Snapshot.Item left = one.next();
            Snapshot.Item right = other.next();
            if (!Arrays.equals(left.key(), right.key()) || !Arrays.equals(left.value(), right.value())) {
                return false;
            }
        }
        return one.hasNext() == other.hasNext();
    }

    static String describe(Entry entry) {
        return Zxid.toString(entry.first()) + ".." + Zxid.toString(entry.last()) + " after "
                + Zxid.toString(entry.previous())
                + (entry.membership() == null
                        ? ""
                        : " with the voters "
                                + votersOf(Charter.decode(entry.membership()).voting()));
    }

    private static String describe(Txn txn) {
        String session = Session.describe(txn.sessionId()) + " ";
        if (txn instanceof Txn.Write write) {
            return session
                    + write.changes().stream()
                            .map(change -> change.getClass().getSimpleName() + " " + change.path())
                            .toList();
        }
        return session + (txn instanceof Txn.Opened opened ? "Opened " + opened.attachment() : txn);
    }
}
