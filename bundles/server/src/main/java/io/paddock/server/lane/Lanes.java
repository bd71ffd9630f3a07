package io.paddock.server.lane;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;

/** Asks every lane at once, and joins the answers. */
public record Lanes(List<ServerLane> lanes) {
    private static final long WAIT_SECONDS = 5;

    public Census.Counts counts() {
        return ask(Census::counts, Census::lastCounts).stream().reduce(Census.Counts.NONE, Census.Counts::plus);
    }

    public <T> List<T> gather(Function<Census, CompletableFuture<List<T>>> question) {
        return ask(question, census -> List.of()).stream().flatMap(List::stream).toList();
    }

    public void tell(Function<Census, CompletableFuture<Void>> order) {
        ask(census -> order.apply(census).thenApply(done -> true), census -> false);
    }

    /** A lane that has just been closed never answers. */
    private <T> List<T> ask(Function<Census, CompletableFuture<T>> question, Function<Census, T> unanswered) {
        Map<Census, CompletableFuture<T>> asked = new LinkedHashMap<>();
        lanes.forEach(lane -> asked.put(lane.census(), question.apply(lane.census())));
        List<T> answers = new ArrayList<>();
        asked.forEach((census, answer) -> answers.add(await(answer).orElseGet(() -> unanswered.apply(census))));
        return answers;
    }

    private static <T> Optional<T> await(CompletableFuture<T> answer) {
        try {
            return Optional.of(answer.get(WAIT_SECONDS, SECONDS));
        } catch (TimeoutException silent) {
            return Optional.empty();
        } catch (InterruptedException stopping) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        } catch (ExecutionException broken) {
            throw new IllegalStateException(broken.getCause());
        }
    }
}
