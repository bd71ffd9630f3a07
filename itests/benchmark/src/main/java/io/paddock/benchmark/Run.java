package io.paddock.benchmark;

import io.paddock.benchmark.wire.Driver;
import io.paddock.benchmark.wire.Folder;
import io.paddock.benchmark.wire.Script;
import io.paddock.benchmark.wire.Session;
import io.paddock.benchmark.wire.Value;
import io.paddock.harness.Await;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;

/**
 * One load's turn on one cluster, and the ways of measuring that loads share.
 *
 * @param settling how long a load runs before it is measured for {@code duration}
 */
record Run(Site site, Driver driver, Duration settling, Duration duration, Figures figures) {
    static final int CONNECTIONS = 18;
    static final int WINDOW = 32;

    interface Sampler {
        double take() throws IOException;
    }

    /** The same with no notice taken of its figures: a small first pass, which has the servers compile what it uses. */
    Run rehearsal() {
        return new Run(site, driver, Duration.ZERO, settling, (row, value) -> {});
    }

    List<Session> open(int count) throws IOException {
        return driver.open(site.addresses(), count);
    }

    /** Creates a node below the root, and returns its path. */
    String newParent() throws IOException {
        String name = site.newName();
        driver.create(open(1).get(0), name);
        return name;
    }

    /** Gives each of {@code sessions} a folder of its own below {@code parent}, which is empty for the root. */
    List<Folder> folders(List<Session> sessions, String parent, Value value) throws IOException {
        List<Folder> folders = sessions.stream()
                .map(session -> new Folder(parent + site.newName(), value))
                .toList();
        follow(sessions, i -> folders.get(i).setUp());
        driver.exchange(sessions, Folder.NODES, WINDOW);
        return folders;
    }

    static void follow(List<Session> sessions, IntFunction<Script> script) {
        for (int i = 0; i < sessions.size(); i++) {
            sessions.get(i).follow(script.apply(i));
        }
    }

    /** New sessions, each with a new folder and the script for it. */
    List<Session> openWithFolders(int count, Value value, BiFunction<Integer, Folder, Script> script)
            throws IOException {
        List<Session> sessions = open(count);
        List<Folder> folders = folders(sessions, "", value);
        follow(sessions, i -> script.apply(i, folders.get(i)));
        return sessions;
    }

    void pipelined(Row row, Value value, Function<Folder, Script> script) throws IOException {
        saturate(row, openWithFolders(CONNECTIONS, value, (i, folder) -> script.apply(folder)), WINDOW);
    }

    void saturate(Row row, List<Session> sessions, int window) throws IOException {
        driver.saturate(sessions, window, settling);
        figures.add(row, driver.saturate(sessions, window, duration));
    }

    /** Reports the rate at which {@code action} does {@code count} things. */
    void reportRate(Row row, long count, Stopwatch.Action action) throws IOException {
        figures.add(row, count * 1000 / Stopwatch.millis(action));
    }

    /** How much {@code counter} rises in a second, while other threads do the work. */
    double rise(LongSupplier counter) {
        Await.pause(settling);
        long before = counter.getAsLong();
        long start = System.nanoTime();
        Await.pause(duration);
        return (counter.getAsLong() - before) * 1e9 / (System.nanoTime() - start);
    }

    double reportMedian(Row row, Sampler sampler) throws IOException {
        sample(sampler, settling);
        double median = Scoreboard.median(sample(sampler, duration));
        figures.add(row, median);
        return median;
    }

    private static List<Double> sample(Sampler sampler, Duration duration) throws IOException {
        var samples = new ArrayList<Double>();
        long end = System.nanoTime() + duration.toNanos();
        do {
            samples.add(sampler.take());
        } while (System.nanoTime() - end < 0);
        return samples;
    }
}
