package io.paddock.itests.recipes;

import static io.paddock.itests.recipes.Rig.LONG;
import static io.paddock.itests.recipes.Rig.awaitChildren;
import static io.paddock.itests.recipes.Rig.bytes;
import static io.paddock.itests.recipes.Rig.children;
import static io.paddock.itests.recipes.Rig.inBackground;
import static io.paddock.itests.recipes.Rig.take;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.api.Permission;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.api.client.Clients;
import io.paddock.api.client.Node;
import io.paddock.api.client.Operation;
import io.paddock.api.client.Watcher;
import io.paddock.api.recipes.ConfigCache;
import io.paddock.api.recipes.ConfigChange;
import io.paddock.api.recipes.Counter;
import io.paddock.api.recipes.Instance;
import io.paddock.api.recipes.Lease;
import io.paddock.api.recipes.Lock;
import io.paddock.api.recipes.RecipeSession;
import io.paddock.api.recipes.Recipes;
import io.paddock.api.recipes.Registration;
import io.paddock.api.recipes.Registry;
import io.paddock.api.recipes.SessionOptions;
import io.paddock.client.remote.RemoteClients;
import io.paddock.client.remote.Transport;
import io.paddock.drill.Ports;
import io.paddock.drill.Relays;
import io.paddock.harness.Await;
import io.paddock.internal.viewer.Inspector;
import io.paddock.itests.support.Servers;
import io.paddock.recipes.inspect.NodeInspector;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the recipes promise when replies are lost, sessions end, and listeners or ACLs get in the way. */
@Timeout(120)
class RecipePromisesTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static Rig rig;
    private static Client client;

    @BeforeAll
    static void start() {
        rig = new Rig(
                SERVERS,
                SERVERS.start(
                        Servers.plan().set("minSessionTimeout", "1000").set("znode.container.checkIntervalMs", "100")));
        client = rig.client();
    }

    @Test
    void aReleaseWakesOneOfAThousandWaiters() throws Exception {
        var watches = new ConcurrentHashMap<String, AtomicInteger>();
        var woken = new AtomicInteger();
        Lock lock = rig.recipes((method, arguments, original) -> {
                    if (arguments != null
                            && arguments.length == 2
                            && arguments[1] instanceof Watcher watcher
                            && !method.equals("unwatch")) {
                        watches.computeIfAbsent((String) arguments[0], path -> new AtomicInteger())
                                .incrementAndGet();
                        arguments[1] = (Watcher) event -> {
                            woken.incrementAndGet();
                            watcher.changed(event);
                        };
                    }
                    return original.call();
                })
                .mutex("/herd");
        Lease first = take(rig.recipes(1).mutex("/herd"));
        var holders = new Heard<Lease>();
        for (int i = 0; i < 1000; i++) {
            var unused = inBackground(() -> {
                holders.accept(take(lock));
                return lock;
            });
        }
        Await.until("all to wait", () -> watches.size() == 1000);
        assertThat(watches.values()).as("watches on each node").allMatch(count -> count.get() == 1);

        first.close();
        assertThat(holders.next().token()).isGreaterThan(first.token());
        Await.pause(Duration.ofMillis(100));
        assertThat(woken).hasValue(1);
        assertThat(holders.isEmpty()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void writesWhoseRepliesAreLostLeaveNoOrphanAndNoDuplicate(boolean tookEffect) throws Exception {
        String top = "/lossy-" + tookEffect;
        Client.await(client.create(Operation.create(top, null)));
        Recipes recipes = rig.recipes(losingFirstReplies(tookEffect));
        for (int i = 0; i < 3; i++) {
            Lease lease = take(recipes.mutex(top + "/deep/lock"));
            assertThat(children(client, top + "/deep/lock")).hasSize(1);
            assertThat(recipes.mutex(top + "/deep/lock").acquire(Duration.ZERO)).isEmpty();
            lease.close();
            awaitChildren(client, top + "/deep/lock", 0);
        }
        Registration registration = recipes.registry(top).register(Instance.of("web", "a.example", 80));
        assertThat(registration.awaitRegistered(LONG)).isTrue();
        registration.close();
        awaitChildren(client, top, 0);
    }

    @Test
    void anAddWhoseReplyIsLostIsNeverMadeTwice() throws Exception {
        rig.recipes(1).counter("/count").add(1);
        assertThat(rig.recipes(losingFirstReplies(false)).counter("/count").add(10))
                .isEqualTo(11);
        Counter counter = rig.recipes(losingFirstReplies(true)).counter("/count");
        assertThatThrownBy(() -> counter.add(100)).hasMessageContaining("the outcome is unknown");
        assertThat(counter.get()).isEqualTo(111);
        assertThat(rig.recipes(losingFirstReplies(true)).counter("/count").nextId())
                .isEqualTo(113);
        assertThatThrownBy(() -> counter.add(Long.MAX_VALUE)).isInstanceOf(ArithmeticException.class);
        assertThatThrownBy(rig.recipes(1).counter("/zookeeper")::get).hasMessageContaining("a counter has 8 bytes");
    }

    @Test
    void anInterruptedWaiterLeavesNothingEvenWithItsCreateUnanswered() throws Exception {
        Lock lock = rig.recipes(1).mutex("/interrupted");
        Lease lease = take(rig.recipes(1).mutex("/interrupted"));
        Thread.currentThread().interrupt();
        assertThatThrownBy(() -> take(lock)).isInstanceOf(InterruptedException.class);
        Await.until(
                "its node to come and go",
                () -> Client.await(client.exists("/interrupted")).orElseThrow().cversion() == 3);
        assertThat(lease.isHeld()).isTrue();
    }

    @Test
    void parentsCleanThemselvesUpAndTokensGoOnRising() throws Exception {
        Lock lock = rig.recipes(1).semaphore("/tidy/a/b", 2);
        Lease first = take(lock);
        first.close();
        Await.until(
                "the parents to go", () -> Client.await(client.exists("/tidy")).isEmpty());
        assertThat(take(lock).token()).isGreaterThan(first.token());
    }

    @Test
    void aHolderIsToldWhenItsLockIsBrokenAndAWaiterQueuesAgain() throws Exception {
        Lock lock = rig.recipes(1).mutex("/broken");
        Lease lease = take(lock);
        var states = new Heard<Lease.State>();
        lease.addListener(states);
        Future<Lease> waiter = inBackground(() -> take(lock));
        awaitChildren(client, "/broken", 2);
        Client.await(client.multi(children(client, "/broken").stream()
                .map(name -> new Operation.Delete("/broken/" + name, Client.ANY_VERSION))
                .toList()));
        assertThat(List.of(states.next(), states.next())).containsExactly(Lease.State.HELD, Lease.State.LOST);
        assertThat(waiter.get().isHeld()).isTrue();
        assertThat(children(client, "/broken")).hasSize(1);
    }

    @Test
    void aHolderThatIsCutOffDoubtsBeforeAnotherHoldsAndThenGivesUp() throws Exception {
        Relays relays = SERVERS.own(new Relays());
        int port = relays.relay(
                0,
                1,
                SERVERS.own(new Ports()).next(),
                rig.cluster().server(1).address().getPort());
        Clients cutOff =
                SERVERS.own(new RemoteClients(List.of(new InetSocketAddress(Ports.LOOPBACK, port)), Transport.PLAIN));
        Lease lease = take(rig.recipes(cutOff, SessionOptions.named("cut off").withTimeout(Duration.ofSeconds(1)))
                .mutex("/cut"));
        var states = new Heard<Lease.State>();
        lease.addListener(states);
        relays.cut(0, 1);
        take(rig.recipes(1).mutex("/cut"));
        assertThat(lease.isHeld()).isFalse();
        states.skipTo(Lease.State.IN_DOUBT);
        states.skipTo(Lease.State.LOST);
        relays.heal();
    }

    @Test
    void afterAnExpiryAllButALeaseComesBack() throws Exception {
        Recipes recipes = rig.recipes(1);
        Lease lease = take(recipes.mutex("/expiry/lock"));
        var terms = new Heard<OptionalLong>();
        recipes.election("/expiry/vote").stand("ada", Heard.electing(terms));
        long firstTerm = terms.next().orElseThrow();
        Instance instance = Instance.of("web", "a.example", 80);
        assertThat(recipes.registry("/expiry").register(instance).awaitRegistered(LONG))
                .isTrue();
        recipes.barrier("/expiry/barrier").raise();
        Future<Boolean> passed =
                inBackground(() -> recipes.barrier("/expiry/barrier").await(LONG));
        ConfigCache cache = recipes.cache("/expiry", change -> {});
        assertThat(cache.awaitCurrent(LONG)).isTrue();
        String lockNode = "/expiry/lock/" + children(client, "/expiry/lock").get(0);
        assertThat(cache.get(lockNode)).isPresent();

        rig.expireOwnerBelow(client, "/expiry/lock");
        assertThat(terms.next()).isEmpty();
        assertThat(terms.next().orElseThrow()).isGreaterThan(firstTerm);
        assertThat(lease.state()).isEqualTo(Lease.State.LOST);
        Await.until(
                "the instance",
                () -> recipes.registry("/expiry").discover("web").equals(List.of(instance)));
        assertThat(passed).isNotDone();
        Client.await(client.delete("/expiry/barrier", Client.ANY_VERSION));
        assertThat(passed.get()).isTrue();
        Await.until(
                "the cache",
                () -> cache.get(lockNode).isEmpty()
                        && cache.get("/expiry/barrier").isEmpty());
    }

    @Test
    void closingReleasesEverythingAndEndsEveryWait() throws Exception {
        RecipeSession recipes = rig.recipes(1);
        Lease lease = take(recipes.open(SessionOptions.named("inner")).mutex("/closing"));
        Future<Lease> waiter = inBackground(() -> take(recipes.mutex("/closing")));
        awaitChildren(client, "/closing", 2);
        recipes.close();
        assertThat(lease.state()).isEqualTo(Lease.State.LOST);
        assertThatThrownBy(waiter::get).hasMessageContaining("closed");
        awaitChildren(client, "/closing", 0);
        assertThatThrownBy(() -> take(recipes.mutex("/closing"))).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void listenersThatThrowOrBlockHarmNobodyAndABlockedOneCatchesUp() throws Exception {
        Recipes recipes = rig.recipes(1);
        Client.await(client.create(Operation.create("/slow", null)));
        var gate = new CompletableFuture<Boolean>();
        var late = new Heard<ConfigChange>();
        ConfigCache blocked = recipes.cache("/slow", change -> {
            gate.join();
            late.accept(change);
        });
        var afterThrowing = new Heard<Integer>();
        recipes.cache("/slow", change -> {
            afterThrowing.accept(change.after().stat().version());
            throw new AssertionError("thrown on purpose");
        });
        int writes = 1100;
        for (int version = 1; version <= writes; version++) {
            Client.await(client.set("/slow", null, Client.ANY_VERSION));
            afterThrowing.skipTo(version);
        }
        take(recipes.mutex("/slow-lock")).close();
        Await.until("the copy", () -> blocked.get("/slow").orElseThrow().stat().version() == writes);

        gate.complete(true);
        ConfigChange change = late.next();
        int heard = 1;
        for (; change.after().stat().version() < writes; heard++) {
            Node last = change.after();
            change = late.next();
            assertThat(change.before().stat().mzxid()).isEqualTo(last.stat().mzxid());
        }
        assertThat(heard).isLessThanOrEqualTo(1001);
    }

    @Test
    void aclsApply() throws Exception {
        SessionOptions ada = SessionOptions.named("ada")
                .withLogin("digest", bytes("ada:secret"))
                .withAcl(List.of(new AclEntry(Permission.ALL, "auth", "")));
        Client.await(client.create(Operation.create("/acl", null)));
        Recipes stranger = rig.recipes(1);
        assertThat(take(stranger.open(ada).mutex("/acl/private")).isHeld()).isTrue();

        assertThatThrownBy(() -> take(stranger.mutex("/acl/private")))
                .hasMessageContaining("the ACL does not allow it");
        assertThatThrownBy(() -> stranger.cache("/acl/private", change -> {}).awaitCurrent(LONG))
                .hasMessageContaining("the ACL does not allow it");
        ConfigCache cache = stranger.cache("/acl", change -> {});
        assertThat(cache.awaitCurrent(LONG)).isTrue();
        assertThat(cache.snapshot()).containsOnlyKeys("/acl");
        assertThat(new NodeInspector().find(client, "/acl", 100)).isEqualTo(new Inspector.Survey(List.of(), 1, false));
        Recipes unknown = stranger.open(SessionOptions.named("eve").withLogin("none", bytes("eve")));
        assertThatThrownBy(() -> take(unknown.mutex("/acl/open"))).hasMessageContaining("the scheme is not installed");
    }

    @Test
    void aSecondRegistrationOfAnIdWaitsForTheFirstAndStrayNodesAreLeftOut() throws Exception {
        Instance old = Instance.of("web", "old.example", 80).withId("a");
        Instance young = Instance.of("web", "young.example", 80).withId("a");
        Registry registry = rig.recipes(1).registry("/twice");
        Registration first = rig.recipes(1).registry("/twice").register(old);
        assertThat(first.awaitRegistered(LONG)).isTrue();
        Client.await(client.create(Operation.create("/twice/web/stray", bytes("{\"name\": ["))));
        Registration second = registry.register(young);
        assertThat(second.awaitRegistered(Duration.ofMillis(100))).isFalse();
        assertThat(registry.discover("web")).containsExactly(old);
        first.close();
        assertThat(second.awaitRegistered(LONG)).isTrue();
        assertThat(registry.discover("web")).containsExactly(young);
    }

    /** Loses the reply to the first write of each kind to each path. */
    private static Rig.Meddler losingFirstReplies(boolean tookEffect) {
        Set<String> seen = ConcurrentHashMap.newKeySet();
        return (method, arguments, original) -> {
            if (!Set.of("create", "set", "delete").contains(method)
                    || !seen.add(method + (arguments[0] instanceof Operation node ? node.path() : arguments[0]))) {
                return original.call();
            }
            var reply = tookEffect ? (CompletableFuture<?>) original.call() : CompletableFuture.completedFuture(null);
            return (Object) reply.handle((result, failure) -> true)
                    .thenCompose(
                            ended -> CompletableFuture.failedFuture(new RefusedException(ErrorCode.CONNECTION_LOSS)));
        };
    }
}
