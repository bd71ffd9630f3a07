package io.paddock.benchmark;

import static io.paddock.benchmark.Unit.BYTES;
import static io.paddock.benchmark.Unit.MILLIS;
import static io.paddock.benchmark.Unit.PERCENT;
import static io.paddock.benchmark.Unit.PER_SECOND;

import java.util.Locale;

/** A figure that is reported, with Paddock's targets for one server and for an ensemble. */
record Row(String title, Unit unit, String targetAlone, String targetInEnsemble) {
    static final Row SET = new Row("setData, pipelined", PER_SECOND, "3x", "4x");
    static final Row CREATE = new Row("create and delete, pipelined", PER_SECOND, "3x", "4x");
    static final Row MULTI = new Row("multi of 4, pipelined", PER_SECOND, "2.5x", "3x");
    static final Row GET = new Row("getData, pipelined", PER_SECOND, "5x", "3x");
    static final Row CHILDREN = new Row("getChildren of 50, pipelined", PER_SECOND, "5x", "3x");
    static final Row MIXED = new Row("90% reads, pipelined", PER_SECOND, "4x", "4x");
    static final Row LARGE = new Row("setData of 4 KiB, pipelined", PER_SECOND, "1.6x", "1.5x");
    static final Row BLOCKING = new Row("64 blocking clients, half writes", PER_SECOND, "1.3x", "2x");
    static final Row LATENCY = new Row("1 blocking writer, median", MILLIS, "level", "1.2x");
    static final Row PACED_P99 = new Row("10k/s paced, 30% writes, p99", MILLIS, "level", "2x");
    static final Row PACED_P999 = new Row("10k/s paced, 30% writes, p99.9", MILLIS, "level", "2x");
    static final Row WATCHERS = new Row("1 change reaches 4,000 watchers", MILLIS, "1.3x", "1.3x");
    static final Row START = new Row("Start to serving", MILLIS, "under 1 s", "");
    static final Row MILLION_CREATES =
            new Row("Creating 1M nodes over one connection, from a cold start", PER_SECOND, "5x", "");
    static final Row MILLION_MEMORY = new Row("Live memory per node at 1M nodes", BYTES, "200 B or less", "");
    static final Row MILLION_RESTART = new Row("kill -9 to serving, 1M nodes", MILLIS, "3x", "");
    static final Row KILL_GAP = new Row("Gap in writes when the leader is killed", MILLIS, "", "3x; 150 ms or less");
    static final Row KILL_DROPS =
            new Row("Connections dropped on survivors when the leader is killed", PERCENT, "", "none");
    static final Row HANG_GAP = new Row("Gap in writes when the leader hangs", MILLIS, "", "7x; 1.5 s or less");
    static final Row HANG_DROPS =
            new Row("Connections dropped on survivors when the leader hangs", PERCENT, "", "none");
    static final Row TAKEOVER_GAP = new Row(
            "Gap in service at a takeover or ZooKeeper's restart, 100,000 nodes", MILLIS, "under 2 s", "under 2 s");
    static final Row TAKEOVER_MILLION_GAP =
            new Row("Gap in service at a takeover or ZooKeeper's restart, 1M nodes", MILLIS, "level", "level");

    /** A rate in which Paddock must not be behind. */
    static Row rate(String title) {
        return new Row(title, PER_SECOND, "level", "level");
    }

    /** A time in which Paddock must not be behind. */
    static Row time(String title) {
        return new Row(title, MILLIS, "level", "level");
    }

    /** A count as titles show it. */
    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** The same figure in other circumstances, where Paddock need only be level. */
    Row with(String circumstances) {
        return new Row(circumstances + ": " + title, unit, "level", "level");
    }

    String target(int servers) {
        return switch (servers) {
            case 1 -> targetAlone;
            case 3 -> targetInEnsemble;
            default -> targetInEnsemble.equals("level") ? "level" : "";
        };
    }
}
