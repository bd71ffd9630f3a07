package io.paddock.config;

import io.paddock.config.routing.Layer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Every layer of settings that a server has. */
record Sources(List<Layer> features, Layer system, Layer file, List<Layer> dropIns, Layer overrides) {
    /** Lowest precedence first. */
    List<Layer> layers() {
        return Stream.of(features, List.of(system, file), dropIns, List.of(overrides))
                .flatMap(List::stream)
                .toList();
    }

    Map<String, Value> values() {
        return Value.merge(layers());
    }

    Sources withFile(Layer edited) {
        return new Sources(features, system, edited, dropIns, overrides);
    }

    Sources withOverrides(Map<String, String> values) {
        return new Sources(features, system, file, dropIns, new Layer(overrides.source(), values));
    }

    Sources withProvisioned(List<Layer> newFeatures, List<Layer> newDropIns) {
        return new Sources(newFeatures, system, file, newDropIns, overrides);
    }
}
