package io.paddock.server.monitor;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.paddock.internal.monitor.Busiest;
import io.paddock.protocol.NodePath;
import io.paddock.server.status.Sampler;
import java.net.InetSocketAddress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Adds up samples of requests. */
final class Ranking {
    private record Sender(long sessionId, InetSocketAddress address) {}

    private record Requests(long reads, long writes) {
        Requests plus(Requests more) {
            return new Requests(reads + more.reads, writes + more.writes);
        }
    }

    private Ranking() {}

    static Busiest of(List<Sampler.Sample> samples, int limit, Predicate<String> shown) {
        Map<NodePath, Requests> byPath = new HashMap<>();
        Map<Sender, Requests> bySender = new HashMap<>();
        for (Sampler.Sample sample : samples) {
            var requests = sample.write() ? new Requests(0, sample.weight()) : new Requests(sample.weight(), 0);
            bySender.merge(new Sender(sample.sessionId(), sample.address()), requests, Requests::plus);
            if (sample.path() != null) {
                byPath.merge(sample.path(), requests, Requests::plus);
            }
        }
        return new Busiest(
                ranked(byPath)
                        .map(each -> new Busiest.Path(
                                each.getKey().toString(),
                                rate(each.getValue().reads()),
                                rate(each.getValue().writes())))
                        .filter(each -> shown.test(each.path()))
                        .limit(limit)
                        .toList(),
                ranked(bySender)
                        .limit(limit)
                        .map(each -> new Busiest.Client(
                                each.getKey().sessionId(), each.getKey().address(),
                                rate(each.getValue().reads()),
                                        rate(each.getValue().writes())))
                        .toList());
    }

    private static <K> Stream<Map.Entry<K, Requests>> ranked(Map<K, Requests> counts) {
        return counts.entrySet().stream()
                .sorted(Comparator.comparingLong(
                        each -> -(each.getValue().reads() + each.getValue().writes())));
    }

    private static double rate(long requests) {
        return (double) requests / NANOSECONDS.toSeconds(Sampler.WINDOW_NANOS);
    }
}
