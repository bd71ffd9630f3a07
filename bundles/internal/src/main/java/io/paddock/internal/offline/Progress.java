package io.paddock.internal.offline;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Says every few seconds how far long work has come. Work that is over sooner says nothing. One thread uses it. */
public final class Progress {
    private static final long INTERVAL_NANOS = SECONDS.toNanos(2);

    private final Consumer<String> lines;
    private final LongSupplier nanoClock;
    private String work = "Working";
    private long records;
    private long bytes;
    private long saidAt;

    public Progress(Consumer<String> lines, LongSupplier nanoClock) {
        this.lines = lines;
        this.nanoClock = nanoClock;
        saidAt = nanoClock.getAsLong();
    }

    public static Progress onStandardError() {
        return new Progress(System.err::println, System::nanoTime);
    }

    /** Counts afresh, for work such as {@code "Reading the log"}. */
    public void begin(String nextWork) {
        work = nextWork;
        records = 0;
        bytes = 0;
    }

    /** Counts one record. */
    public void advance(long recordBytes) {
        records++;
        bytes += recordBytes;
        long now = nanoClock.getAsLong();
        if (now - saidAt >= INTERVAL_NANOS) {
            saidAt = now;
            lines.accept(String.format(Locale.ROOT, "%s: %,d records, %,d MiB so far", work, records, bytes >> 20));
        }
    }
}
