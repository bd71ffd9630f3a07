package io.paddock.recipes.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Stat;
import io.paddock.api.client.Children;
import io.paddock.api.client.Client;
import io.paddock.api.client.Node;
import io.paddock.recipes.Fakes;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SubtreeCacheTest {
    private static final List<String> NAMES = IntStream.range(0, 3 * Follower.MAX_READS_IN_FLIGHT)
            .mapToObj(Integer::toString)
            .toList();

    private final Queue<Runnable> answers = new ArrayDeque<>();

    @Test
    void aLargeSubtreeIsReadWholeWithFewRequestsInFlight() {
        Client client = Fakes.client((self, method, arguments) -> switch (method.getName()) {
            case "get" -> later(new Node(null, stat(arguments[0].equals("/top") ? NAMES.size() : 0)));
            case "children" -> later(new Children(NAMES, stat(NAMES.size())));
            case "sync", "watchSubtree" -> later(null);
            default -> null;
        });
        var keeper = Fakes.keeperOver(client);
        var cache = new SubtreeCache(keeper, "/top", change -> {});

        int mostInFlight = 0;
        while (!answers.isEmpty()) {
            mostInFlight = Math.max(mostInFlight, answers.size());
            answers.remove().run();
        }

        assertThat(mostInFlight).isEqualTo(Follower.MAX_READS_IN_FLIGHT);
        assertThat(cache.isCurrent()).isTrue();
        assertThat(cache.snapshot()).hasSize(1 + NAMES.size());
        keeper.close();
    }

    private CompletableFuture<Object> later(Object result) {
        var reply = new CompletableFuture<Object>();
        answers.add(() -> reply.complete(result));
        return reply;
    }

    private static Stat stat(int children) {
        return new Stat(1, 1, 0, 0, 0, 0, 0, 0, 0, children, 1);
    }
}
