package io.paddock.itests.soak;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.harness.Server;
import io.paddock.itests.support.Opcode;
import io.paddock.itests.support.RawClient;
import io.paddock.itests.support.RawClient.Hello;
import io.paddock.itests.support.Request;
import io.paddock.itests.support.Worker;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.apache.zookeeper.CreateMode;
import org.apache.zookeeper.KeeperException.Code;

/**
 * One short session after another on one server. Each makes an ephemeral node and sets watches that never fire, on paths
 * that no other uses. Every fourth one goes away without a word, and is left to expire.
 */
final class Visitor extends Worker {
    static final String PARENT = "/visitors";

    private static final Duration PACE = Duration.ofMillis(400);
    private static final int TIMEOUT_MILLIS = 4_000;
    private static final int PERSISTENT_RECURSIVE = 1;

    private final Server server;

    Visitor(Server server) {
        super(PACE);
        this.server = server;
    }

    @Override
    protected boolean attempt() {
        try (var client = new RawClient(server.address())) {
            String own = PARENT + "/" + client.open(Hello.fresh(TIMEOUT_MILLIS)).sessionId();
            client.send(List.of(
                    Request.create(own, CreateMode.EPHEMERAL),
                    Opcode.GET_DATA.with(own, false),
                    Opcode.EXISTS.with(own + "-never", true),
                    Opcode.ADD_WATCH.with(own + "-nowhere", PERSISTENT_RECURSIVE)));
            for (Code expected : List.of(Code.OK, Code.OK, Code.NONODE, Code.OK)) {
                Code code =
                        client.receive().map(reply -> Code.get(reply.error())).orElse(Code.CONNECTIONLOSS);
                if (code == Code.CONNECTIONLOSS || code == Code.SESSIONEXPIRED) {
                    return false;
                }
                assertThat(code).as("the answer about %s", own).isEqualTo(expected);
            }
            return successes() % 4 == 0
                    || client.attempt(Opcode.CLOSE_SESSION.with()).isPresent();
        } catch (IOException turnedAway) {
            return false;
        }
    }

    @Override
    protected void disconnect() {}
}
