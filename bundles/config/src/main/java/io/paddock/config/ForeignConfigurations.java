package io.paddock.config;

import io.paddock.config.routing.Layer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/**
 * Layers meant for a bundle that declares no keys. As in Karaf, {@code <config name="org.example.x">} and
 * {@code org.example.x.cfg} go whole to the PID that they are named after.
 */
final class ForeignConfigurations {
    private final Map<String, Map<String, Object>> configurations = new LinkedHashMap<>();
    private final Set<String> sources = new HashSet<>();

    ForeignConfigurations(List<Layer> layers, List<Declaration> declarations) {
        for (Layer layer : layers) {
            String pid = layer.pid();
            if (pid != null
                    && pid.contains(".")
                    && !pid.startsWith("paddock.")
                    && declarations.stream()
                            .noneMatch(declaration -> declaration.pid().equals(pid))) {
                // Configuration Admin refuses keys that differ only in case.
                configurations
                        .computeIfAbsent(pid, unused -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER))
                        .putAll(layer.values());
                sources.add(layer.source());
            }
        }
    }

    Map<String, Map<String, Object>> configurations() {
        return configurations;
    }

    /** The values that Paddock alone answers for. A request for protection is always among them. */
    Map<String, Value> without(Map<String, Value> values) {
        var own = new TreeMap<>(values);
        own.entrySet()
                .removeIf(entry -> sources.contains(entry.getValue().source())
                        && !ZooKeeperKeys.PROTECTION.contains(entry.getKey()));
        return own;
    }
}
