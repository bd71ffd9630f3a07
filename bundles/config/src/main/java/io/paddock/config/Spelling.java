package io.paddock.config;

import io.paddock.api.Printable;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the key that was probably meant. */
final class Spelling {
    private Spelling() {}

    /** Such as {@code . Did you mean tickTime?}, or a full stop if nothing is known. */
    static String suggestion(String key, Collection<String> known) {
        String wanted = key.toLowerCase(Locale.ROOT).replaceFirst("^zookeeper\\.", "");
        return known.stream()
                .map(name -> name.endsWith(".") ? name + key.substring(key.lastIndexOf('.') + 1) : name)
                .min(Comparator.comparingInt(name -> distance(wanted, name.toLowerCase(Locale.ROOT))))
                .map(name -> ". Did you mean " + Printable.of(name) + "?")
                .orElse(".");
    }

    /** How many letters must be added, removed or replaced. */
    private static int distance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
