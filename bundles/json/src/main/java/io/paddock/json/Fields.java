package io.paddock.json;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Named values in order: a JSON object, or a row of a table. */
public final class Fields {
    private final Map<String, @Nullable Object> values = new LinkedHashMap<>();

    public static Fields of(Map<String, ?> values) {
        var fields = new Fields();
        fields.values.putAll(values);
        return fields;
    }

    /** {@code value} is anything that {@link Json#write} takes. */
    public Fields with(String name, @Nullable Object value) {
        values.put(name, value);
        return this;
    }

    public Map<String, @Nullable Object> byName() {
        return Collections.unmodifiableMap(values);
    }
}
