package io.paddock.shell.output;

import io.paddock.api.Printable;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Names and values as a person reads them. */
final class Cells {
    private Cells() {}

    static String text(@Nullable Object value) {
        if (value instanceof Boolean flag) {
            return flag ? "yes" : "no";
        }
        if (value instanceof List<?> items) {
            return items.isEmpty() ? "-" : items.stream().map(Cells::text).collect(Collectors.joining(", "));
        }
        return value == null ? "-" : Printable.of(value.toString());
    }

    /** {@code dataBytes} becomes {@code DATA BYTES}. */
    static String heading(String name) {
        return name.replaceAll("(?=[A-Z])", " ").toUpperCase(Locale.ROOT);
    }
}
