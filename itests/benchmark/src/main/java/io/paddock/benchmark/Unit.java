package io.paddock.benchmark;

import java.util.Locale;

/** What a figure counts, and so which way is better. */
enum Unit {
    PER_SECOND,
    MILLIS,
    BYTES,
    MEGABYTES,
    PERCENT;

    /** How many times better {@code ours} is than {@code theirs}. */
    double advantage(double ours, double theirs) {
        return this == PER_SECOND ? ours / theirs : theirs / ours;
    }

    String format(double value) {
        return switch (this) {
            case PER_SECOND ->
                value < 1000
                        ? String.format(Locale.ROOT, "%.0f/s", value)
                        : String.format(Locale.ROOT, value < 100_000 ? "%,.1fk/s" : "%,.0fk/s", value / 1000);
            case MILLIS -> String.format(Locale.ROOT, value < 10 ? "%.2f ms" : "%,.0f ms", value);
            case BYTES -> String.format(Locale.ROOT, "%,.0f B", value);
            case MEGABYTES -> String.format(Locale.ROOT, "%,.1f MB", value);
            case PERCENT -> String.format(Locale.ROOT, "%.0f%%", value);
        };
    }
}
