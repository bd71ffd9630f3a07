package io.paddock.itests.differential;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.itests.differential.Bodies.NodeStat;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** All that the clients of one run received. It renders zxids by rank and session ids by order of appearance. */
final class Transcript {
    /** A zxid in a header: that of a change, or else just a position between changes. */
    record Zxid(long value, boolean ofChange) {}

    record SessionId(long value) {}

    private record Line(int client, List<Object> values) {}

    private final long began = System.currentTimeMillis();
    private final List<Step> script;
    private final List<List<Line>> steps = new ArrayList<>();
    private final NavigableSet<Long> changes = new TreeSet<>();
    private final Map<Long, Long> timeByZxid = new TreeMap<>();
    private final Map<Long, Integer> sessions = new HashMap<>(Map.of(0L, 0));

    Transcript(List<Step> script) {
        this.script = script;
    }

    void beginStep() {
        steps.add(new ArrayList<>());
    }

    void add(int client, List<Object> header, List<Object> body) {
        List<Object> values = Stream.concat(header.stream(), body.stream()).toList();
        steps.get(steps.size() - 1).add(new Line(client, values));
        for (Object value : values) {
            if (value instanceof Zxid zxid && zxid.ofChange) {
                changes.add(zxid.value);
            } else if (value instanceof SessionId id) {
                sessions.putIfAbsent(id.value, sessions.size());
            } else if (value instanceof NodeStat stat) {
                changes.addAll(List.of(stat.czxid(), stat.mzxid(), stat.pzxid()));
                noteTime(stat.czxid(), stat.ctime());
                noteTime(stat.mzxid(), stat.mtime());
            }
        }
    }

    private void noteTime(long zxid, long time) {
        assertThat(timeByZxid.computeIfAbsent(zxid, first -> time))
                .as("the time of zxid %x", zxid)
                .isEqualTo(time);
        if (zxid == 0) {
            assertThat(time).isZero();
        } else {
            assertThat(time).as("the time of zxid %x", zxid).isBetween(began, System.currentTimeMillis());
        }
    }

    /** The lines of each step, client by client. */
    List<List<String>> render() {
        assertThat(List.copyOf(timeByZxid.values())).as("times, in zxid order").isSorted();
        Map<Long, String> names = nameChanges();
        var rendered = new ArrayList<List<String>>();
        for (int step = 0; step < steps.size(); step++) {
            Stream<String> lines = steps.get(step).stream()
                    .sorted(Comparator.comparingInt(Line::client))
                    .map(line -> line.values.stream()
                            .map(value -> render(value, names))
                            .collect(Collectors.joining(" ", "client " + line.client + ": ", "")));
            rendered.add((Differences.firesInAnyOrder(script.get(step)) ? lines.sorted() : lines).toList());
        }
        return rendered;
    }

    private Map<Long, String> nameChanges() {
        var names = new HashMap<Long, String>();
        changes.tailSet(0L, false).forEach(zxid -> names.put(zxid, "z" + (names.size() + 1)));
        return names;
    }

    private String render(Object value, Map<Long, String> names) {
        if (value instanceof Zxid zxid) {
            return "@" + name(zxid.value, names);
        }
        if (value instanceof SessionId id) {
            return "session " + sessions.get(id.value);
        }
        if (value instanceof NodeStat stat) {
            return "{czxid %s mzxid %s pzxid %s version %d cversion %d aversion %d owner %s length %d children %d}"
                    .formatted(
                            name(stat.czxid(), names),
                            name(stat.mzxid(), names),
                            name(stat.pzxid(), names),
                            stat.version(),
                            stat.cversion(),
                            stat.aversion(),
                            sessions.get(stat.owner()),
                            stat.dataLength(),
                            stat.children());
        }
        return String.valueOf(value);
    }

    private String name(long zxid, Map<Long, String> names) {
        return zxid <= 0 ? Long.toString(zxid) : names.getOrDefault(changes.floor(zxid), "z0");
    }
}
