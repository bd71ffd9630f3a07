package io.paddock.recipes.lock;

import static java.util.Objects.requireNonNull;

import io.paddock.api.RefusedException;
import io.paddock.recipes.session.Tenure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Lists queues for the claimants of one session. Those who ask while a listing is under way share the next, so a crowd
 * that arrives or wakes together does not read the whole queue once for each of its members.
 */
final class Listings {
    private record Asker(Consumer<Lineup> done, Consumer<RefusedException> refused) {}

    private final Tenure tenure;

    /** For each queue that is being listed, those who have asked since. That listing may be too old for them. */
    private final Map<String, List<Asker>> latecomers = new HashMap<>();

    private Listings(Tenure tenure) {
        this.tenure = tenure;
    }

    static Listings of(Tenure tenure) {
        return tenure.shared(Listings.class, Listings::new);
    }

    void list(String queue, Consumer<Lineup> done, Consumer<RefusedException> refused) {
        var asker = new Asker(done, refused);
        List<Asker> waiting = latecomers.get(queue);
        if (waiting == null) {
            send(queue, List.of(asker));
        } else {
            waiting.add(asker);
        }
    }

    private void send(String queue, List<Asker> askers) {
        latecomers.put(queue, new ArrayList<>());
        tenure.call(
                client -> client.children(queue),
                children -> {
                    serveLatecomers(queue);
                    var lineup = new Lineup(children.names());
                    askers.forEach(asker -> asker.done().accept(lineup));
                },
                refusal -> {
                    serveLatecomers(queue);
                    askers.forEach(asker -> asker.refused().accept(refusal));
                });
    }

    private void serveLatecomers(String queue) {
        List<Asker> waiting = requireNonNull(latecomers.remove(queue));
        if (!waiting.isEmpty()) {
            send(queue, waiting);
        }
    }
}
