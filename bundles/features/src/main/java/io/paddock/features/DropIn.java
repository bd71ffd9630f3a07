package io.paddock.features;

import io.paddock.config.routing.Layer;
import io.paddock.features.catalog.Artifact;
import io.paddock.features.catalog.Catalog;
import io.paddock.features.catalog.Feature;
import io.paddock.features.catalog.FeatureName;
import io.paddock.features.catalog.FeaturesFile;
import io.paddock.features.catalog.Installation;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a file in the drop-in folder.
 *
 * @param copy the server's own copy of it
 * @param bundle what it is, if it is a jar
 * @param features what it and the files that it includes define, if it is a features file
 * @param settings what it sets, if it is a {@code .cfg}
 */
record DropIn(
        Path copy,
        @Nullable Artifact bundle,
        List<FeaturesFile> features,
        @Nullable Layer settings) {
    static final String LOCATION = "drop-in:";

    private static final Pattern NAME = Pattern.compile("(?is)([^.#].*)\\.(jar|xml|cfg)");

    /** Hidden files and the scratch files of editors and downloads are not. */
    static boolean isCandidate(String name) {
        return NAME.matcher(name).matches();
    }

    static boolean isJar(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".jar");
    }

    static DropIn read(Path original, Path copy, Installation installation) {
        String name = original.toString();
        String file = original.getFileName().toString();
        int dot = file.lastIndexOf('.');
        return switch (file.substring(dot + 1).toLowerCase(Locale.ROOT)) {
            case "jar" ->
                new DropIn(
                        copy,
                        Artifact.read(
                                name,
                                LOCATION + copy.getFileName() + "/" + file,
                                copy,
                                FeaturesFile.DEFAULT_START_LEVEL,
                                true),
                        List.of(),
                        null);
            case "xml" ->
                new DropIn(copy, null, Catalog.withIncludes(FeaturesFile.read(name, copy), installation), null);
            default -> new DropIn(copy, null, List.of(), Layer.read(copy, name).namedAfter(file.substring(0, dot)));
        };
    }

    Stream<FeatureName> automaticFeatures() {
        return features.stream()
                .limit(1)
                .flatMap(file -> file.features().stream())
                .filter(Feature::automatic)
                .map(feature -> new FeatureName(feature.name(), ""));
    }
}
