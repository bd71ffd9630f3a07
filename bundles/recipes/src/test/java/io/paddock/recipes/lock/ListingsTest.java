package io.paddock.recipes.lock;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.api.Stat;
import io.paddock.api.client.Children;
import io.paddock.recipes.Fakes;
import io.paddock.recipes.session.Keeper;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ListingsTest {
    private static final Stat STAT = new Stat(1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1);

    private final List<String> names = new ArrayList<>();
    private final List<Runnable> answers = new ArrayList<>();
    private final Keeper keeper = Fakes.keeperOver(
            Fakes.client((self, method, arguments) -> method.getName().equals("children") ? listing() : null));

    @AfterEach
    void close() {
        keeper.close();
    }

    @Test
    void aCrowdSharesAListingThatIsNewEnoughForEachMember() {
        var found = new ArrayList<Boolean>();
        for (int i = 0; i < 1000; i++) {
            Ticket ticket = ticket("a-lock-", i);
            names.add(ticket.name());
            keeper.run(() -> Listings.of(keeper.tenure().orElseThrow())
                    .list("/queue", lineup -> found.add(lineup.has(ticket)), refusal -> found.add(false)));
        }
        answers.get(0).run();
        answers.get(1).run();

        assertThat(answers).hasSize(2);
        assertThat(found).hasSize(1000).containsOnly(true);
    }

    @Test
    void aReaderWaitsForTheNearestWriterAndAWriterForAnybody() {
        List<Ticket> queue = List.of(
                ticket("d-__READ__", 0), ticket("c-__WRIT__", 1), ticket("b-__READ__", 2), ticket("a-__READ__", 3));
        var lineup = new Lineup(queue.stream().map(Ticket::name).toList());

        assertThat(queue)
                .map(ticket -> lineup.blockerOf(ticket).map(Ticket::sequence).orElse(-1L))
                .containsExactly(-1L, 0L, 1L, 1L);
        assertThat(lineup.has(ticket("other-__WRIT__", 1))).isFalse();
    }

    private CompletableFuture<Children> listing() {
        var children = new Children(List.copyOf(names), STAT);
        var reply = new CompletableFuture<Children>();
        answers.add(() -> reply.complete(children));
        return reply;
    }

    private static Ticket ticket(String prefix, int number) {
        return Ticket.of(prefix + String.format(Locale.ROOT, "%010d", number)).orElseThrow();
    }
}
