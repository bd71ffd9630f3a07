package io.paddock.recipes.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.api.client.Node;
import io.paddock.internal.viewer.Inspector.Claim;
import io.paddock.internal.viewer.Inspector.Contest;
import io.paddock.internal.viewer.Inspector.Kind;
import io.paddock.recipes.lock.QueueLock;
import io.paddock.recipes.lock.Role;
import io.paddock.recipes.lock.Ticket;
import io.paddock.recipes.session.NodeData;
import io.paddock.recipes.session.Paths;
import io.paddock.recipes.session.Reads;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Works out who holds and who waits, by the rules that the claimants follow. */
final class Contests {
    private static final int MAX_LABEL_BYTES = 256;

    /** {@code node} is null if the ACL hides it. */
    private record Entry(
            String path, Ticket ticket, @Nullable Node node) {
        Claim claim(boolean holds, boolean shared) {
            byte[] data = node == null ? new byte[0] : NodeData.bytes(node);
            String label = new String(data, 0, Math.min(data.length, MAX_LABEL_BYTES), UTF_8);
            return new Claim(path, holds, shared, label, node == null ? null : node.stat());
        }

        /** Whether the same session made this after {@code earlier}. */
        boolean follows(Entry earlier) {
            return node != null
                    && earlier.node != null
                    && node.stat().ephemeralOwner() == earlier.node.stat().ephemeralOwner()
                    && node.stat().czxid() > earlier.node.stat().czxid();
        }
    }

    private final Source source;

    Contests(Source source) {
        this.source = source;
    }

    /** The first {@code limit} contests that {@code queues} belong to, in order of path. */
    List<Contest> of(Collection<String> queues, int limit) throws RefusedException, InterruptedException {
        var contests = new ArrayList<Contest>();
        var semaphores = new HashSet<String>();
        for (Iterator<String> next = new TreeSet<>(queues).iterator(); next.hasNext() && contests.size() < limit; ) {
            String queue = next.next();
            if (Set.of(QueueLock.GATE, QueueLock.LEASES).contains(Paths.name(queue))) {
                if (semaphores.contains(Paths.parent(queue))) {
                    continue;
                }
                Optional<Contest> semaphore = semaphore(Paths.parent(queue));
                if (semaphore.isPresent()) {
                    semaphores.add(Paths.parent(queue));
                    contests.add(semaphore.get());
                    continue;
                }
            }
            judge(queue, readIfVisible(queue)).ifPresent(contests::add);
        }
        contests.sort(Comparator.comparing(Contest::path));
        return contests;
    }

    Optional<Contest> queue(String path) throws RefusedException, InterruptedException {
        return judge(path, read(path, Set.of(ErrorCode.NO_NODE)));
    }

    private static Optional<Contest> judge(String path, List<Entry> entries) {
        if (entries.isEmpty()) {
            return Optional.empty();
        }
        Ticket first = entries.get(0).ticket();
        var claims = new ArrayList<Claim>();
        boolean holds = true;
        for (Entry entry : entries) {
            Role role = entry.ticket().role();
            holds &=
                    entry.ticket().sequence() == first.sequence() || role == Role.LEASE || !role.waitsFor(first.role());
            claims.add(entry.claim(holds, role == Role.READER || role == Role.LEASE));
        }
        Kind kind = switch (first.role()) {
            case MUTEX -> Kind.MUTEX;
            case READER, WRITER -> Kind.READ_WRITE_LOCK;
            case LEASE -> Kind.SEMAPHORE;
            case CANDIDATE -> Kind.ELECTION;
        };
        return Optional.of(new Contest(path, kind, claims));
    }

    /** No node says how many leases there may be. But whoever waits for room has both the gate and the last lease. */
    Optional<Contest> semaphore(String path) throws RefusedException, InterruptedException {
        List<Entry> leases = readIfVisible(Paths.child(path, QueueLock.LEASES));
        if (leases.stream().noneMatch(entry -> entry.ticket().role() == Role.LEASE)) {
            return Optional.empty();
        }
        List<Entry> gate = readIfVisible(Paths.child(path, QueueLock.GATE));
        boolean lastWaits = !gate.isEmpty() && leases.get(leases.size() - 1).follows(gate.get(0));
        var claims = new ArrayList<Claim>();
        leases.subList(0, leases.size() - (lastWaits ? 1 : 0)).forEach(entry -> claims.add(entry.claim(true, true)));
        gate.forEach(entry -> claims.add(entry.claim(false, true)));
        return Optional.of(new Contest(path, Kind.SEMAPHORE, claims));
    }

    private List<Entry> readIfVisible(String queue) throws RefusedException, InterruptedException {
        return read(queue, Set.of(ErrorCode.NO_NODE, ErrorCode.NO_AUTH));
    }

    /** A queue whose listing is refused with one of {@code tolerated} counts as empty. */
    private List<Entry> read(String queue, Set<ErrorCode> tolerated) throws RefusedException, InterruptedException {
        List<String> names =
                Client.await(Reads.unless(source.names(queue), tolerated)).orElse(List.of());
        var reads = new LinkedHashMap<Ticket, CompletableFuture<Node>>();
        Ticket.among(names)
                .sorted()
                .forEach(ticket -> reads.put(ticket, source.get(Paths.child(queue, ticket.name()))));
        var entries = new ArrayList<Entry>();
        for (var read : reads.entrySet()) {
            String path = Paths.child(queue, read.getKey().name());
            try {
                entries.add(new Entry(path, read.getKey(), Client.await(read.getValue())));
            } catch (RefusedException refusal) {
                if (refusal.code() == ErrorCode.NO_AUTH) {
                    entries.add(new Entry(path, read.getKey(), null));
                } else if (refusal.code() != ErrorCode.NO_NODE) {
                    throw refusal;
                }
            }
        }
        return entries;
    }
}
