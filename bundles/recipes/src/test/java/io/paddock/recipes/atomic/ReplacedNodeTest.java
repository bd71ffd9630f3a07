package io.paddock.recipes.atomic;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.ErrorCode;
import io.paddock.api.NodeKind;
import io.paddock.api.RefusedException;
import io.paddock.api.Stat;
import io.paddock.api.client.Client;
import io.paddock.api.client.Node;
import io.paddock.recipes.Fakes;
import io.paddock.recipes.session.Keeper;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** One node, which is deleted and made again at the worst moment. */
class ReplacedNodeTest {
    private final List<String> writes = new ArrayList<>();
    private long czxid = 1;
    private boolean replacedAtDelete;

    private final Client client = Fakes.client((self, method, arguments) -> switch (method.getName()) {
        case "sync" -> CompletableFuture.completedFuture(null);
        case "get" -> CompletableFuture.completedFuture(new Node(null, stat()));
        case "set" -> {
            writes.add("set " + new String((byte[]) arguments[1], UTF_8));
            yield CompletableFuture.completedFuture(stat());
        }
        case "delete" -> {
            writes.add("delete " + czxid);
            czxid += replacedAtDelete ? 1 : 0;
            yield writes.size() == 1
                    ? CompletableFuture.failedFuture(new RefusedException(ErrorCode.CONNECTION_LOSS))
                    : CompletableFuture.completedFuture(null);
        }
        default -> null;
    });
    private final Keeper keeper = Fakes.keeperOver(client);

    @AfterEach
    void close() {
        keeper.close();
    }

    @Test
    void aReleaseWhoseReplyIsLostLeavesALaterBarrierRaised() throws Exception {
        replacedAtDelete = true;
        new NodeBarrier(keeper, "/b").release();
        assertThat(writes).containsExactly("delete 1");
    }

    @Test
    void aReleaseThatWasLostIsRepeated() throws Exception {
        new NodeBarrier(keeper, "/b").release();
        assertThat(writes).containsExactly("delete 1", "delete 1");
    }

    @Test
    void anUpdateBeginsAgainOnTheNewNode() throws Exception {
        new Cell(keeper, "/c", NodeKind.PERSISTENT).update(node -> {
            czxid = 2;
            return ("from " + node.orElseThrow().stat().czxid()).getBytes(UTF_8);
        });
        assertThat(writes).containsExactly("set from 2");
    }

    private Stat stat() {
        return new Stat(czxid, czxid, 0, 0, 0, 0, 0, 0, 0, 0, czxid);
    }
}
