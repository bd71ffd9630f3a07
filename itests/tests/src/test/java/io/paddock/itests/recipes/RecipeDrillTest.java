package io.paddock.itests.recipes;

import static io.paddock.itests.recipes.Rig.bytes;
import static io.paddock.itests.recipes.Rig.inBackground;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.api.recipes.Candidacy;
import io.paddock.api.recipes.ConfigCache;
import io.paddock.api.recipes.Election;
import io.paddock.api.recipes.ElectionListener;
import io.paddock.api.recipes.Instance;
import io.paddock.api.recipes.Lease;
import io.paddock.api.recipes.Lock;
import io.paddock.api.recipes.Recipes;
import io.paddock.api.recipes.SessionOptions;
import io.paddock.harness.Await;
import io.paddock.harness.Cluster;
import io.paddock.harness.Fault;
import io.paddock.harness.Server;
import io.paddock.itests.support.Servers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Recipes that cannot leave their servers work through faults. Those of 2 s sessions expire in most of them. */
@Tag("long")
class RecipeDrillTest {
    private static final Duration SESSION = Duration.ofSeconds(2);

    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private final Queue<String> violations = new ConcurrentLinkedQueue<>();
    private final Holders mutex = new Holders("the mutex", 1);
    private final Holders pool = new Holders("the semaphore", 2);
    private final Holders lead = new Holders("the lead", 1);
    // These are held right through each fault, so that faults strike holders and not only hand-overs.
    private final List<Holders> longHeld =
            IntStream.range(0, 4).mapToObj(i -> new Holders("/long/" + i, 1)).toList();
    private final Set<Long> ids = ConcurrentHashMap.newKeySet();
    private final AtomicInteger losses = new AtomicInteger();
    private final List<Future<?>> work = new ArrayList<>();
    private final List<Member> members = new ArrayList<>();
    private volatile boolean striking;
    private volatile boolean stopping;

    /** {@code replayed} is what the cache's events add up to. */
    private record Member(ConfigCache cache, Map<String, Long> replayed, AtomicLong turns) {}

    /** Everybody who has got something and not given it up, whether or not it is still theirs. */
    private final class Holders {
        private final String what;
        private final int capacity;
        private final Set<BooleanSupplier> claims = new HashSet<>();
        private long highestToken;
        private long grants;

        Holders(String what, int capacity) {
            this.what = what;
            this.capacity = capacity;
        }

        synchronized void enter(BooleanSupplier isSure, long token) {
            claims.add(isSure);
            // The others are asked between two answers of the newcomer, so that all were sure at once.
            if (isSure.getAsBoolean()) {
                long sure =
                        claims.stream().filter(BooleanSupplier::getAsBoolean).count();
                if (sure > capacity && isSure.getAsBoolean()) {
                    violations.add(sure + " were sure of " + what);
                }
                if (capacity == 1 && token < highestToken) {
                    violations.add("the token of " + what + " fell from " + highestToken + " to " + token);
                }
                highestToken = token;
                grants++;
            }
        }

        synchronized boolean hasAny() {
            return !claims.isEmpty();
        }

        synchronized void leave(BooleanSupplier isSure) {
            claims.remove(isSure);
        }

        @Override
        public synchronized String toString() {
            return what + " was granted " + grants + " times";
        }
    }

    @Test
    void noTwoAreEverSureTokensRiseAndCachesConverge() throws Exception {
        Cluster cluster = SERVERS.start(Servers.plan().voters(3).partitionable().set("minSessionTimeout", "2000"));
        var rig = new Rig(SERVERS, cluster);
        for (Server server : cluster.servers()) {
            join(
                    rig.recipes(
                            rig.clients(server.id()),
                            SessionOptions.named("on " + server).withTimeout(SESSION)),
                    "m" + server.id());
        }
        var faults = new ArrayList<>(List.of(Fault.values()));
        for (int round = Integer.getInteger("rounds", 1); round > 0; round--) {
            Collections.shuffle(faults);
            for (Fault fault : faults) {
                awaitProgress();
                striking = true;
                Await.until("holders", () -> longHeld.stream().allMatch(Holders::hasAny));
                Runnable repair = fault.strike(cluster);
                Await.pause(SESSION.multipliedBy(2));
                repair.run();
                striking = false;
                assertThat(violations).as("during %s", fault).isEmpty();
            }
        }
        awaitProgress();
        stopping = true;
        for (Future<?> each : work) {
            each.get();
        }
        System.out.printf("%s; %s; %s; %s leases were lost; %d ids%n", mutex, pool, lead, losses, ids.size());
        assertThat(violations).isEmpty();
        assertThat(losses).hasPositiveValue();

        Client client = rig.client();
        var truth = new HashMap<String, Long>();
        for (String name : Rig.children(client, "/config")) {
            truth.put(
                    "/config/" + name,
                    Client.await(client.get("/config/" + name)).stat().mzxid());
        }
        truth.put("/config", Client.await(client.get("/config")).stat().mzxid());
        for (Member member : members) {
            Await.until(
                    "the events to add up to the tree", () -> member.replayed().equals(truth));
            assertThat(member.cache().snapshot()).containsOnlyKeys(truth.keySet());
        }
        Rig.awaitChildren(client, "/mutex", 0);
        Rig.awaitChildren(client, "/pool/leases", 0);
        Rig.awaitChildren(client, "/vote", 3);
        Rig.awaitChildren(client, "/services/drill", 3);
    }

    private void join(Recipes recipes, String name) {
        var replayed = new ConcurrentHashMap<String, Long>();
        ConfigCache cache = recipes.cache("/config", change -> {
            Long before = change.after() == null
                    ? replayed.remove(change.path())
                    : replayed.put(change.path(), change.after().stat().mzxid());
            if (before != null
                    && change.after() != null
                    && change.after().stat().mzxid() <= before) {
                violations.add(change.path() + " went back in time");
            }
        });
        var member = new Member(cache, replayed, new AtomicLong());
        members.add(member);
        recipes.registry("/services").register(Instance.of("drill", name, 1));
        stand(recipes.election("/vote"), name);
        repeat(() -> hold(recipes.mutex("/mutex"), mutex) && member.turns().incrementAndGet() > 0);
        repeat(() -> hold(recipes.semaphore("/pool", 2), pool));
        longHeld.forEach(holders -> repeat(() -> hold(recipes.mutex(holders.what), holders)));
        repeat(() -> ids.add(recipes.counter("/ids").nextId()) || violations.add("an id was given twice"));
        repeat(() -> {
            String path = "/config/" + ThreadLocalRandom.current().nextInt(20);
            if (ThreadLocalRandom.current().nextInt(3) == 0) {
                recipes.barrier(path).release();
            }
            return cache.update("/config/" + ThreadLocalRandom.current().nextInt(20), data -> bytes(name));
        });
    }

    private void stand(Election election, String name) {
        var candidacy = new CompletableFuture<Candidacy>();
        BooleanSupplier isSure = () -> candidacy.join().isLeader();
        candidacy.complete(election.stand(name, new ElectionListener() {
            @Override
            public void elected(long token) {
                lead.enter(isSure, token);
            }

            @Override
            public void steppedDown() {}
        }));
    }

    /** A holder that has fallen into doubt keeps its lease until that is settled, as the worst of users would. */
    private boolean hold(Lock lock, Holders holders) throws Exception {
        Optional<Lease> got =
                lock.acquire(Duration.ofMillis(ThreadLocalRandom.current().nextInt(500)));
        if (got.isPresent()) {
            try (Lease lease = got.get()) {
                BooleanSupplier isSure = lease::isHeld;
                holders.enter(isSure, lease.token());
                do {
                    Thread.sleep(20);
                } while (lease.state() == Lease.State.IN_DOUBT
                        || (striking && longHeld.contains(holders) && lease.isHeld()));
                if (lease.state() == Lease.State.LOST) {
                    losses.incrementAndGet();
                }
                holders.leave(isSure);
            }
        }
        return got.isPresent();
    }

    private void repeat(Callable<?> step) {
        work.add(inBackground(() -> {
            while (!stopping) {
                try {
                    step.call();
                } catch (RefusedException refusal) {
                    assertThat(refusal.code()).isIn(ErrorCode.CONNECTION_LOSS, ErrorCode.SESSION_EXPIRED);
                }
                Thread.sleep(10);
            }
            return step;
        }));
    }

    private void awaitProgress() {
        for (Member member : members) {
            long before = member.turns().get();
            Await.until("a turn at the mutex", () -> member.turns().get() > before);
        }
    }
}
