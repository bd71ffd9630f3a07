package io.paddock.simulator.ensemble;

import io.paddock.api.Zxid;
import io.paddock.quorum.membership.Charter;
import io.paddock.quorum.membership.Membership;
import io.paddock.simulator.world.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** The machines of one run, and the network between them. */
public final class Ensemble {
    private final World world;
    private final Setup setup;
    private final Ledger ledger;
    private final PeerNetwork network;
    private final List<Host> hosts = new ArrayList<>();

    /** Makes the machines, numbered from 1: voters, then observers, then strangers. None runs yet. */
    public Ensemble(World world, Setup setup) {
        this.world = world;
        this.setup = setup;
        this.ledger = new Ledger(world, id -> host(id).drive());
        this.network = new PeerNetwork(this);
        int members = setup.voters + setup.observers;
        List<String> lines = LongStream.rangeClosed(1, members)
                .mapToObj(id -> line(id, id > setup.voters))
                .toList();
        Membership file = Membership.parse(lines);
        for (long id = 1; id <= members + setup.strangers; id++) {
            hosts.add(new Host(this, id, including(file, id)));
        }
    }

    public static String line(long id, boolean observer) {
        return "server." + id + "=host" + id + ":2888:3888:" + (observer ? "observer" : "participant") + ";2181";
    }

    /** The file that an operator gives a server that is, or is to become, one of {@code members}. */
    public static Membership including(Membership members, long id) {
        return members.member(id) == null ? Membership.parse(line(id, false) + "\n" + members) : members;
    }

    public World world() {
        return world;
    }

    public Setup setup() {
        return setup;
    }

    public Ledger ledger() {
        return ledger;
    }

    public PeerNetwork network() {
        return network;
    }

    public List<Host> hosts() {
        return hosts;
    }

    public Host host(long id) {
        return hosts.get((int) id - 1);
    }

    /** The servers of the committed membership, or else of the first file. */
    public List<Host> members() {
        Charter charter = ledger.charter();
        Membership members = charter == null ? host(1).file() : charter.published();
        return members.members().keySet().stream().map(this::host).toList();
    }

    /** The server that leads the highest epoch, as far as it knows. */
    public Optional<Host> leader() {
        return hosts.stream().filter(Host::leads).max(Comparator.comparingLong(Host::epoch));
    }

    /** Whether every member serves, and has committed the whole history and nothing more. */
    public boolean isLevel() {
        return members().stream().allMatch(Host::isLevel);
    }

    public void compareTrees() {
        members().forEach(host -> ledger.compare(host.id(), host.machine().snapshot()));
    }

    @Override
    public String toString() {
        return hosts.stream().map(Host::describe).collect(Collectors.joining("; ")) + "; the history ends at "
                + Zxid.toString(ledger.last());
    }
}
