package io.paddock.itests.soak;

/** What a server holds, each with the rise that passes for noise. */
enum Measure {
    HEAP("heap", 1 << 20, 1),
    /** Netty's pool grows in steps of 4 MiB. */
    OFF_HEAP("off", 1 << 20, 6),
    RESIDENT("rss", 1 << 20, 32),
    THREADS("thr", 1, 3),
    DESCRIPTORS("fds", 1, 4),
    /** The log grows and is purged in steps of 16 MiB. */
    DISK("disk", 1 << 20, 20);

    final String heading;

    /** Bytes are shown in MiB. */
    final int unit;

    /** In that unit. */
    final int allowance;

    Measure(String heading, int unit, int allowance) {
        this.heading = heading;
        this.unit = unit;
        this.allowance = allowance;
    }
}
