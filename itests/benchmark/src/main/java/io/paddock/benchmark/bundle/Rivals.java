package io.paddock.benchmark.bundle;

import static java.util.Objects.requireNonNull;

import io.paddock.api.RefusedException;
import io.paddock.api.recipes.Candidacy;
import io.paddock.api.recipes.Election;
import io.paddock.api.recipes.ElectionListener;
import io.paddock.api.recipes.Lock;
import io.paddock.api.recipes.Recipes;
import io.paddock.api.recipes.SessionOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** A component whose threads, each with a session of its own, compete for one mutex or one leadership. */
public final class Rivals {
    private interface Turn {
        void take() throws InterruptedException, RefusedException;
    }

    private final List<Thread> threads = new ArrayList<>();

    public Rivals(Recipes recipes, Map<String, String> properties) {
        String path = requireNonNull(properties.get("path"));
        for (int i = Integer.parseInt(requireNonNull(properties.get("count"))); i > 0; i--) {
            Recipes own = recipes.open(SessionOptions.named("rival " + i));
            Turn turn =
                    "LOCK".equals(properties.get("recipe")) ? holding(own.mutex(path)) : leading(own.election(path));
            threads.add(new Thread(() -> compete(turn), "rival"));
        }
        threads.forEach(Thread::start);
    }

    private static Turn holding(Lock lock) {
        return () -> lock.acquire(Duration.ofMinutes(1)).orElseThrow().close();
    }

    private static Turn leading(Election election) {
        return () -> {
            var elected = new CountDownLatch(1);
            Candidacy candidacy = election.stand("rival", new ElectionListener() {
                @Override
                public void elected(long token) {
                    elected.countDown();
                }

                @Override
                public void steppedDown() {}
            });
            try (candidacy) {
                elected.await();
            }
        };
    }

    private static void compete(Turn turn) {
        try {
            while (true) {
                turn.take();
            }
        } catch (InterruptedException | RefusedException stopped) {
            // If that was early, the measurement misses this rival and fails.
        }
    }

    public void stop() {
        threads.forEach(Thread::interrupt);
    }
}
