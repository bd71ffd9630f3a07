package io.paddock.console;

import io.paddock.internal.platform.FeatureInfo;
import io.paddock.internal.platform.Features;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** What this server is made of. Locations are left out, since they may hold paths or credentials. */
record BundlesView(List<Feature> features, List<Row> bundles) {
    record Feature(String name, String version, String description, boolean installed) {}

    record Row(long id, String name, String version, String state) {}

    static BundlesView of(BundleContext context, @Nullable Features features) {
        List<FeatureInfo> known = features == null ? List.of() : features.list();
        return new BundlesView(
                known.stream()
                        .map(feature -> new Feature(
                                feature.name(), feature.version(), feature.description(), feature.installed()))
                        .sorted(Comparator.comparing(feature -> !feature.installed()))
                        .toList(),
                Stream.of(context.getBundles())
                        .map(bundle -> new Row(
                                bundle.getBundleId(),
                                String.valueOf(bundle.getSymbolicName()),
                                bundle.getVersion().toString(),
                                stateOf(bundle)))
                        .toList());
    }

    private static String stateOf(Bundle bundle) {
        return switch (bundle.getState()) {
            case Bundle.ACTIVE -> "active";
            case Bundle.STARTING -> "starting";
            case Bundle.STOPPING -> "stopping";
            case Bundle.RESOLVED -> "resolved";
            default -> "installed";
        };
    }
}
