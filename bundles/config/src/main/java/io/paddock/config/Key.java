package io.paddock.config;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A key as a component declares it. A name that ends in a dot stands for the family of keys that start with it.
 *
 * @param type Metatype's name for the type of one value
 * @param list whether it takes several values, separated by commas
 * @param fallback the default, or null if there is none
 * @param min the least value, or empty
 * @param max the greatest value, or empty
 * @param options the values allowed, or none if any is
 */
public record Key(
        String name,
        String type,
        boolean list,
        @Nullable String fallback,
        boolean required,
        String min,
        String max,
        List<String> options,
        String description) {
    public static final String NEEDS_RESTART = "Needs a restart.";

    private static final Pattern SECRET = Pattern.compile("(?i)password|passphrase|secret|superDigest");

    /** Of several declarations of one key, the one that says the most. */
    public static Key mostTelling(List<Key> declarations) {
        return Collections.max(
                declarations, Comparator.comparingInt(key -> key.description().length()));
    }

    public boolean family() {
        return name.endsWith(".");
    }

    public boolean live() {
        return !description.endsWith(NEEDS_RESTART);
    }

    /** {@code key} is one that this {@link #covers}: in a family, its own name counts. */
    boolean hides(String key) {
        return type.equals("Password") || SECRET.matcher(key).find();
    }

    boolean covers(String key) {
        return covers(name, key);
    }

    /** Whether {@code key} is {@code name}, or in the family of that name. */
    static boolean covers(String name, String key) {
        return name.endsWith(".") ? key.startsWith(name) : key.equals(name);
    }
}
