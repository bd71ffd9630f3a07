package io.paddock.quorum;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RelayTest {
    private final Queue<Runnable> home = new ArrayDeque<>();
    private final Relay relay = new Relay(home::add);
    private final List<Integer> ran = new ArrayList<>();

    @Test
    void aCallerRunsItsTaskAndWhatFollowsFromItWithoutWakingAnyone() {
        relay.runHere(() -> {
            relay.runHere(() -> ran.add(2));
            ran.add(1);
        });

        assertThat(ran).containsExactly(1, 2);
        assertThat(home).isEmpty();
    }

    @Test
    void aCallerDoesNotOvertakeATaskThatWasSentHome() {
        relay.runElsewhere(() -> ran.add(1));
        relay.runHere(() -> ran.add(2));
        assertThat(ran).isEmpty();

        home.remove().run();
        assertThat(ran).containsExactly(1, 2);
    }

    @Test
    void aCallerIsNotKeptByEndlessWork() {
        relay.runHere(this::again);

        assertThat(home).hasSize(1);
    }

    private void again() {
        relay.runHere(this::again);
    }

    @Test
    void tasksFromManyThreadsRunOneAtATimeAndInEachThreadsOrder() {
        var pool = Executors.newCachedThreadPool();
        var shared = new Relay(pool);
        int each = 20_000;
        IntStream.range(0, 3)
                .mapToObj(thread -> CompletableFuture.runAsync(
                        () -> IntStream.range(thread * each, (thread + 1) * each)
                                .forEach(n -> shared.runHere(() -> ran.add(n))),
                        pool))
                .toList()
                .forEach(CompletableFuture::join);
        var done = new CompletableFuture<Boolean>();
        shared.runHere(() -> done.complete(true));
        done.join();
        pool.shutdown();

        assertThat(ran).hasSize(3 * each);
        for (int thread = 0; thread < 3; thread++) {
            int own = thread;
            assertThat(ran.stream().filter(n -> n / each == own)).isSorted();
        }
    }
}
