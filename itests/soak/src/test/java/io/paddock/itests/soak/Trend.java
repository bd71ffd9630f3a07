package io.paddock.itests.soak;

import java.util.List;

/**
 * The medians of the middle and the last third of a series. The first third is warm-up, and a median is blind to the
 * peaks that a fault or a checkpoint causes.
 */
record Trend(String name, double middle, double last, double allowance) {
    static Trend of(String name, List<Double> series, double allowance) {
        int third = series.size() / 3;
        if (third == 0) {
            throw new IllegalArgumentException("A trend takes three samples, and there are " + series.size());
        }
        int end = series.size();
        return new Trend(
                name,
                median(series.subList(end - 2 * third, end - third)),
                median(series.subList(end - third, end)),
                allowance);
    }

    private static double median(List<Double> values) {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    boolean isFlat() {
        return last - middle <= allowance;
    }

    @Override
    public String toString() {
        return "%-22s %6.1f to %6.1f, may rise by %2.0f: %s"
                .formatted(name, middle, last, allowance, isFlat() ? "flat" : "GROWS");
    }
}
