package io.paddock.shell.output;

import io.paddock.api.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Named values in order: a row of a table, a report, or a JSON object. Names are in camel case. */
public final class Fields {
    final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    /** {@code value} is a number, a boolean, more fields, a list of any of these, or else shown as its text. */
    public Fields with(String name, @Nullable Object value) {
        values.put(name, value);
        return this;
    }

    public static String hex(long id) {
        return "0x" + Long.toHexString(id);
    }

    static String text(@Nullable Object value) {
        if (value instanceof Boolean flag) {
            return flag ? "yes" : "no";
        }
        if (value instanceof List<?> items) {
            return items.isEmpty() ? "-" : items.stream().map(Fields::text).collect(Collectors.joining(", "));
        }
        return value == null ? "-" : Printable.of(value.toString());
    }

    static String heading(String name) {
        return name.replaceAll("(?=[A-Z])", " ").toUpperCase(Locale.ROOT);
    }
}
