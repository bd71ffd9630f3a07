package io.paddock.benchmark;

import java.util.List;
import java.util.stream.Stream;

/** What can be chosen on the command line. Loads that leave many nodes behind come last. */
enum Workload {
    SET(Suite.MAIN, Kind.STEADY),
    CREATE(Suite.MAIN, Kind.STEADY),
    MULTI(Suite.MAIN, Kind.STEADY),
    GET(Suite.MAIN, Kind.STEADY),
    CHILDREN(Suite.MAIN, Kind.STEADY),
    MIXED(Suite.MAIN, Kind.STEADY),
    LARGE(Suite.MAIN, Kind.STEADY),
    BLOCKING(Suite.MAIN, Kind.STEADY),
    LATENCY(Suite.MAIN, Kind.STEADY),
    PACED(Suite.MAIN, Kind.STEADY),
    WATCHERS(Suite.MAIN, Kind.SIZED),

    GUARDED(Suite.WIDE, Kind.STEADY),
    DEEP(Suite.WIDE, Kind.STEADY),
    EMPTY(Suite.WIDE, Kind.STEADY),
    SEQUENTIAL(Suite.WIDE, Kind.STEADY),
    READ_BACK(Suite.WIDE, Kind.STEADY),
    CHURN(Suite.WIDE, Kind.STEADY),
    CLIENTS(Suite.WIDE, Kind.STEADY),
    LOCK(Suite.WIDE, Kind.SIZED),
    ELECTION(Suite.WIDE, Kind.SIZED),
    SHELL(Suite.WIDE, Kind.SIZED),
    CONNECTIONS(Suite.WIDE, Kind.SIZED),
    EXPIRY(Suite.WIDE, Kind.SIZED),
    RECURSIVE(Suite.WIDE, Kind.SIZED),
    VALUES(Suite.WIDE, Kind.SIZED),
    KEYS(Suite.WIDE, Kind.SIZED),
    WATCHES(Suite.WIDE, Kind.SIZED),
    FAMILY(Suite.WIDE, Kind.SIZED),

    TLS_SET(Suite.WIDE, Kind.STEADY, SetUp.TLS),
    TLS_MIXED(Suite.WIDE, Kind.STEADY, SetUp.TLS),
    LMDB(Suite.WIDE, Kind.SIZED, SetUp.LMDB),
    SLOW_DISK(Suite.WIDE, Kind.STEADY, SetUp.SLOW_DISK),
    SLOW_LINKS(Suite.WIDE, Kind.STEADY, SetUp.SLOW_LINKS),
    OBSERVERS(Suite.WIDE, Kind.STEADY, SetUp.OBSERVERS),
    FIVE(Suite.WIDE, Kind.STEADY, SetUp.FIVE),
    KEYS_10M(Suite.NONE, Kind.SIZED, SetUp.LARGE_HEAP),

    START(Suite.MAIN, Kind.DRILL),
    MILLION(Suite.MAIN, Kind.DRILL),
    KILL(Suite.MAIN, Kind.DRILL),
    HANG(Suite.MAIN, Kind.DRILL),
    TAKEOVER(Suite.NONE, Kind.DRILL),
    TAKEOVER_MILLION(Suite.NONE, Kind.DRILL);

    /** The command that runs it unasked. */
    enum Suite {
        MAIN,
        WIDE,
        NONE
    }

    enum Kind {
        /** A load that can be as short as asked, and so serves as a warm-up too. */
        STEADY,
        /** A load with much to prepare, or a fixed amount of work. */
        SIZED,
        /** Starts or stops servers of its own. */
        DRILL
    }

    private final Suite suite;
    final Kind kind;
    final SetUp setUp;

    Workload(Suite suite, Kind kind) {
        this(suite, kind, SetUp.PLAIN);
    }

    Workload(Suite suite, Kind kind, SetUp setUp) {
        this.suite = suite;
        this.kind = kind;
        this.setUp = setUp;
    }

    static List<Workload> in(Suite suite) {
        return Stream.of(values()).filter(workload -> workload.suite == suite).toList();
    }

    /** How many timed measurements a steady load makes. */
    int measurements() {
        return switch (this) {
            case DEEP, EMPTY -> 2;
            case CLIENTS -> 3;
            case SLOW_DISK, SLOW_LINKS, OBSERVERS, FIVE -> 4;
            default -> 1;
        };
    }

    /** Tuning is for throughput, so drills are compared with stock ZooKeeper only. */
    boolean isDrillFor(Contender contender, int servers) {
        boolean fits = switch (this) {
            case KILL, HANG -> servers >= 3;
            case TAKEOVER, TAKEOVER_MILLION -> true;
            default -> servers == 1;
        };
        return kind == Kind.DRILL && fits && (contender == Contender.PADDOCK || contender == Contender.STOCK);
    }
}
