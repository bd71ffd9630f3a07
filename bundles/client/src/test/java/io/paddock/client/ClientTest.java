package io.paddock.client;

import static io.paddock.api.client.Client.ANY_VERSION;
import static io.paddock.api.client.Client.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.paddock.api.AclEntry;
import io.paddock.api.ErrorCode;
import io.paddock.api.RefusedException;
import io.paddock.api.client.Client;
import io.paddock.api.client.ConnectionState;
import io.paddock.api.client.Operation;
import io.paddock.api.client.Outcome;
import io.paddock.api.client.Watcher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class ClientTest {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final byte[] DATA = {1, 2, 3};

    private final SoloServer solo = new SoloServer();
    private final LocalServer local = new LocalServer();
    private final LocalClients clients = new LocalClients(local);
    private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();
    private final Watcher watcher = event -> heard.add(event.type() + " " + event.path());
    private Client client;

    @BeforeEach
    void connect() throws Exception {
        local.limitRequests(4096);
        local.use(solo.server);
        client = clients.open("test", TIMEOUT);
        await(client.sync());
    }

    @AfterEach
    void close() {
        clients.close();
        local.close();
        solo.close();
    }

    @Test
    void readsWhatItWrote() throws Exception {
        assertThat(await(client.create(Operation.create("/a", null).container()))
                        .path())
                .isEqualTo("/a");
        assertThat(await(client.create(
                                Operation.create("/a/n", DATA).sequential().withTimeToLive(TIMEOUT)))
                        .path())
                .isEqualTo("/a/n0000000000");
        assertThat(await(client.get("/a")).data()).isNull();
        assertThat(await(client.set("/a", DATA, 0)).version()).isEqualTo(1);
        assertThat(await(client.get("/a")).data()).isEqualTo(DATA);
        assertThat(await(client.children("/a")).names()).containsExactly("n0000000000");
        await(client.delete("/a/n0000000000", 0));
        assertThat(await(client.exists("/a/n0000000000"))).isEmpty();
        assertThat(refusal(client.set("/a", DATA, 0))).isEqualTo(ErrorCode.BAD_VERSION);
    }

    @Test
    void aMultiIsAllOrNothingAndNamesTheStepThatFailed() throws Exception {
        assertThatThrownBy(
                        () -> await(client.multi(List.of(Operation.create("/a", DATA), new Operation.Check("/b", 0)))))
                .hasMessage("/b: no such node");
        List<Outcome> outcomes = await(client.multi(List.of(
                Operation.create("/a", DATA),
                new Operation.SetData("/a", null, 0),
                new Operation.Check("/a", 1),
                new Operation.Delete("/a", 1))));
        assertThat(outcomes)
                .extracting(outcome ->
                        outcome.stat() == null ? null : outcome.stat().version())
                .containsExactly(0, 1, null, null);
    }

    @Test
    void onlyASuperUserPassesAnAcl() throws Exception {
        await(client.create(Operation.create("/a", DATA).withAcl(List.of(new AclEntry(0, "world", "anyone")))));
        assertThat(refusal(client.get("/a"))).isEqualTo(ErrorCode.NO_AUTH);
        assertThat(await(clients.openAsSuperUser("root", TIMEOUT).get("/a")).data())
                .isEqualTo(DATA);
    }

    @Test
    void aWatcherIsCalledOnceAndBeforeTheReplyThatShowsTheChange() throws Exception {
        await(client.exists("/a", watcher));
        await(client.exists("/a", watcher));
        await(client.create(Operation.create("/a", DATA)));
        await(client.set("/a", DATA, ANY_VERSION));
        await(client.get("/a", watcher));
        await(client.children("/a", watcher));
        await(client.delete("/a", ANY_VERSION));
        assertThat(heard).containsExactly("CREATED /a", "DELETED /a");
    }

    @Test
    void takingBackOneWatcherLeavesTheOthersAndTheLastClearsTheServer() throws Exception {
        Watcher other = event -> heard.add("other");
        await(client.watchSubtree("/", other));
        var added = client.watchSubtree("/", watcher);
        client.unwatch("/", other);
        await(added);
        await(client.create(Operation.create("/a", DATA)));
        client.unwatch("/", watcher);
        await(client.create(Operation.create("/b", DATA)));
        assertThat(heard).containsExactly("CREATED /a");
        assertThat(solo.server
                        .sessions()
                        .details(client.sessionId())
                        .orElseThrow()
                        .watches())
                .isEmpty();
    }

    @Test
    void theSessionItsLoginsAndItsWatchesSurviveTheServerGoingAway() throws Exception {
        await(client.addAuth("name", "ada".getBytes(UTF_8)));
        await(client.create(
                Operation.create("/mine", DATA).ephemeral().withAcl(List.of(new AclEntry(31, "name", "ada")))));
        await(client.watch("/later", watcher));
        // More paths than one request can hold.
        for (int i = 0; i < 1000; i++) {
            await(client.exists("/missed" + i, watcher));
        }
        client.addStateListener(state -> heard.add(state.name()));
        assertThat(heard.take()).isEqualTo("CONNECTED");

        local.use(null);
        assertThat(heard.take()).isEqualTo("DISCONNECTED");
        try (var elsewhere = new LocalServer();
                var others = new LocalClients(elsewhere)) {
            elsewhere.limitRequests(4096);
            elsewhere.use(solo.server);
            await(others.open("other", TIMEOUT).create(Operation.create("/missed999", DATA)));
        }
        var waiting = client.get("/mine");
        local.use(solo.server);

        assertThat(await(waiting).stat().ephemeralOwner()).isEqualTo(client.sessionId());
        await(client.create(Operation.create("/later", DATA)));
        assertThat(heard).containsExactly("CONNECTED", "CREATED /missed999", "CREATED /later");
    }

    @Test
    void aRefusedLoginIsNotTriedAgain() throws Exception {
        client.addStateListener(state -> heard.add(state.name()));
        assertThat(refusal(client.addAuth("nonesuch", DATA))).isEqualTo(ErrorCode.AUTH_FAILED);
        assertThat(List.of(heard.take(), heard.take(), heard.take()))
                .containsExactly("CONNECTED", "DISCONNECTED", "CONNECTED");
        await(client.sync());
        assertThat(heard).isEmpty();
    }

    @Test
    void aKilledSessionExpiresForGood() throws Exception {
        client.addStateListener(state -> heard.add(state.name()));
        assertThat(heard.take()).isEqualTo("CONNECTED");
        solo.server.sessions().kill(client.sessionId());
        assertThat(List.of(heard.take(), heard.take())).containsExactly("DISCONNECTED", "EXPIRED");
        assertThat(refusal(client.get("/"))).isEqualTo(ErrorCode.SESSION_EXPIRED);
    }

    @Test
    void pingsKeepAnIdleSessionAlive() throws Exception {
        Client idle = clients.open("idle", Duration.ofSeconds(2));
        await(idle.create(Operation.create("/a", DATA).ephemeral()));
        Thread.sleep(2_600);
        assertThat(await(client.exists("/a"))).isPresent();
    }

    @Test
    void aBundlesSessionsEndWithIt() throws Exception {
        Client left;
        try (var bundle = new LocalClients(local)) {
            left = bundle.open("plug-in", TIMEOUT);
            await(left.create(Operation.create("/a", DATA).ephemeral()));
        }
        assertThat(left.state()).isEqualTo(ConnectionState.CLOSED);
        assertThat(await(client.exists("/a"))).isEmpty();
    }

    @Test
    void aRequestWaitsForAServerNoLongerThanTheTimeout() {
        local.use(null);
        Client lonely = clients.open("lonely", Duration.ofMillis(100));
        assertThat(refusal(lonely.get("/"))).isEqualTo(ErrorCode.CONNECTION_LOSS);
        local.use(solo.server);
    }

    @Test
    void anOversizedRequestIsRefusedAndCostsNoConnection() throws Exception {
        assertThatThrownBy(() -> await(client.create(Operation.create("/a", new byte[5000]))))
                .hasMessageContaining("jute.maxbuffer allows 4096");
        assertThat(await(client.exists("/a"))).isEmpty();
    }

    @Test
    void aCallbackThatWaitsForItsOwnClientFailsAndHarmsNothing() throws Exception {
        await(client.watch("/a", event -> {
            try {
                client.get("/a").join();
            } catch (IllegalStateException e) {
                heard.add(e.getMessage());
                throw e;
            }
        }));
        await(client.create(Operation.create("/a", DATA)));
        assertThat(heard).singleElement().asString().contains("cannot wait for its own client");
    }

    @Test
    void aFloodOfRequestsIsAnsweredInOrderAfterACallbackHasStalled() throws Exception {
        await(client.create(Operation.create("/a", new byte[1000])));
        var stall = new Semaphore(0);
        client.addStateListener(state -> stall.acquireUninterruptibly());
        var versions = new ArrayList<CompletableFuture<Integer>>();
        for (int i = 0; i < 20_000; i++) {
            var unused = client.set("/a", new byte[1000], ANY_VERSION);
            versions.add(client.get("/a").thenApply(node -> node.stat().version()));
        }
        await(clients.open("unharmed", TIMEOUT).get("/a"));
        stall.release(100);
        assertThat(versions.stream().map(CompletableFuture::join).toList())
                .isEqualTo(IntStream.rangeClosed(1, 20_000).boxed().toList());
    }

    private static ErrorCode refusal(CompletableFuture<?> request) {
        return catchThrowableOfType(RefusedException.class, () -> await(request))
                .code();
    }
}
