package io.paddock.config;

import io.paddock.api.Printable;
import io.paddock.config.routing.Layer;
import io.paddock.internal.platform.Setting;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A setting's text, and where it was written. */
record Value(String text, String source) {
    /** The value of each key in the last of {@code layers} that has it. */
    static Map<String, Value> merge(List<Layer> layers) {
        var merged = new TreeMap<String, Value>();
        for (Layer layer : layers) {
            layer.values().forEach((key, text) -> merged.put(key, new Value(text, layer.source())));
        }
        return merged;
    }

    /** Such as {@code zoo.cfg: tickTime=fast}. */
    String describe(String key, boolean secret) {
        return Printable.of(source + ": " + key + "=" + (secret ? Setting.HIDDEN : text));
    }
}
