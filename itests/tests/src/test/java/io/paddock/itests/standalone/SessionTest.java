package io.paddock.itests.standalone;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Await;
import io.paddock.harness.Server;
import io.paddock.itests.support.Client;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.RawClient.Hello;
import io.paddock.itests.support.RawClient.Welcome;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Servers;
import io.paddock.wire.WireReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.Watcher.Event.KeeperState;
import org.apache.zookeeper.data.Stat;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SessionTest {
    @RegisterExtension
    static final Servers SERVERS = new Servers();

    private static Server server;

    @BeforeAll
    static void startServer() {
        server = SERVERS.start(Servers.plan().set("minSessionTimeout", "1000")).server(1);
    }

    @ParameterizedTest
    @CsvSource({"-1, 1000", "999, 1000", "1001, 1001", "40000, 40000", "123456, 40000"})
    void timeoutsAreClampedToTheBounds(int asked, int granted) throws IOException {
        assertThat(SERVERS.dial(server).open(Hello.fresh(asked)).timeoutMillis())
                .isEqualTo(granted);
    }

    @Test
    void aClampedTimeoutIsLogged() throws IOException {
        Server fresh = SERVERS.start(Servers.plan()).server(1);
        SERVERS.dial(fresh).open(Hello.fresh(654_321));
        Await.until(
                "the log to name both timeouts",
                () -> fresh.log().lines().anyMatch(line -> line.contains("654321") && line.contains("40000")));
    }

    @Test
    void aResumeKeepsTheEphemeralsAndEndsTheFormerConnection() throws IOException {
        RawClient first = SERVERS.dial(server);
        Welcome session = first.open(Hello.fresh(30_000));
        first.call(Request.create("/resumed", CreateMode.EPHEMERAL));

        RawClient second = SERVERS.dial(server);
        Welcome resumed = second.open(session.resume(20_000));

        assertThat(resumed.sessionId()).isEqualTo(session.sessionId());
        assertThat(resumed.timeoutMillis()).isEqualTo(20_000);
        assertThat(second.call(Opcode.GET_EPHEMERALS.with("/")).reader().readList(WireReader::readString))
                .containsExactly("/resumed");
        assertThat(first.receive()).isEmpty();
    }

    @Test
    void aWrongPasswordDisturbsNobody() throws IOException {
        RawClient owner = SERVERS.dial(server);
        Welcome session = owner.open(Hello.fresh(30_000));

        assertThat(SERVERS.dial(server)
                        .open(session.resume().withPassword(new byte[16]))
                        .expired())
                .isTrue();

        owner.call(Request.create("/undisturbed", CreateMode.EPHEMERAL));
    }

    @Test
    void passwordsDoNotRepeat() throws IOException {
        var passwords = new HashSet<String>();
        for (int i = 0; i < 50; i++) {
            passwords.add(HexFormat.of()
                    .formatHex(SERVERS.dial(server).open(Hello.fresh(1000)).password()));
        }
        assertThat(passwords).hasSize(50);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aSessionNeverExpiresEarly(boolean socketStaysOpen) throws IOException {
        var timeout = Duration.ofMillis(2_100);
        String path = "/expiring-" + socketStaysOpen;
        RawClient watcher = SERVERS.dial(server).withSession();
        RawClient owner = SERVERS.dial(server);
        Welcome session = owner.open(Hello.fresh((int) timeout.toMillis()));
        owner.call(Request.create(path, CreateMode.EPHEMERAL));
        watcher.call(Opcode.EXISTS.with(path, true));
        Await.pause(Duration.ofMillis(300));

        long beforeLastContact = System.nanoTime();
        owner.call(Opcode.PING.with());
        if (!socketStaysOpen) {
            owner.close();
        }
        assertThat(watcher.receive().orElseThrow().xid()).isEqualTo(RawClient.EVENT_XID);
        Duration lived = Duration.ofNanos(System.nanoTime() - beforeLastContact);

        System.out.println("Expiry came " + lived.minus(timeout).toMillis() + " ms after the deadline");
        assertThat(lived).isGreaterThanOrEqualTo(timeout);
        assertThat(SERVERS.dial(server).open(session.resume()).expired()).isTrue();
        if (socketStaysOpen) {
            assertThat(owner.receive()).isEmpty();
        }
    }

    @Test
    void aSessionSurvivesARestartIfItsClientComesBack() throws Exception {
        Server restarted =
                SERVERS.start(Servers.plan().set("minSessionTimeout", "1000")).server(1);
        Client loyal = SERVERS.connect(restarted);
        loyal.create("/loyal", CreateMode.EPHEMERAL);
        loyal.zk().exists("/later", true);
        RawClient gone = SERVERS.dial(restarted);
        gone.open(Hello.fresh(2_000));
        gone.call(Request.create("/gone", CreateMode.EPHEMERAL));

        restarted.restart();
        SERVERS.connect(restarted).create("/later");

        Await.until("the abandoned session to expire", () -> !loyal.exists("/gone"));
        assertThat(loyal.zk().getEphemerals()).containsExactly("/loyal");
        Await.until("the missed event", () -> loyal.events().equals(List.of("NodeCreated /later")));
        assertThat(loyal.states()).doesNotContain(KeeperState.Expired);
    }

    @Test
    void aSessionWith200000EphemeralsClosesAndTheServerRestartsAfterIt() throws Exception {
        Server restarted = SERVERS.start(Servers.plan()).server(1);
        RawClient owner = SERVERS.dial(restarted).withSession();
        owner.call(Request.create("/many", CreateMode.PERSISTENT));
        var batch = Collections.nCopies(
                1_000, Request.create("/many/a-name-of-ordinary-length-", CreateMode.EPHEMERAL_SEQUENTIAL));
        for (int i = 0; i < 200; i++) {
            owner.callAll(batch);
        }
        assertThat(owner.call(Opcode.GET_ALL_CHILDREN_NUMBER.with("/many"))
                        .reader()
                        .readInt())
                .isEqualTo(200_000);

        owner.call(Opcode.CLOSE_SESSION.with());
        restarted.restart();

        Stat parent = SERVERS.connect(restarted).zk().exists("/many", false);
        assertThat(parent.getNumChildren()).isZero();
        assertThat(parent.getCversion()).isEqualTo(400_000);
    }
}
