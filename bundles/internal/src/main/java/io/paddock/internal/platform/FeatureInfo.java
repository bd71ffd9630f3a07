package io.paddock.internal.platform;

import java.util.List;

/**
 * One version of a feature.
 *
 * @param required whether the server cannot run without it
 * @param repository the features file that defines it
 * @param features the features that it brings with it
 * @param bundles the locations of its own bundles
 * @param settings the keys that its {@code <config>} elements set
 */
public record FeatureInfo(
        String name,
        String version,
        String description,
        boolean installed,
        boolean required,
        String repository,
        List<String> features,
        List<String> bundles,
        List<String> settings) {}
