package io.paddock.internal.platform;

import org.jspecify.annotations.Nullable;

/**
 * One key of the running server. A secret's value is always {@link #HIDDEN}, or empty when it is not set.
 *
 * @param value the value in force
 * @param source where that value comes from: {@code default}, a feature, {@code -D}, a file or {@code config:set}
 * @param live whether a change applies without a restart
 * @param pending the value that a restart would bring, if that is another one
 */
public record Setting(
        String key,
        String value,
        String source,
        boolean live,
        String description,
        @Nullable String pending) {
    public static final String HIDDEN = "(hidden)";
}
