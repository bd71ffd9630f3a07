package io.paddock.features.catalog;

import io.paddock.api.Printable;
import io.paddock.internal.platform.ChangeRefusedException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The features of several files. */
public record Catalog(List<FeaturesFile> files) {
    /** What the launcher installs: the bundles that install all others. */
    public static final FeatureName PLATFORM = new FeatureName("paddock-platform", "");

    /** What no server can do without. */
    public static final FeatureName SERVER = new FeatureName("paddock-server", "");

    /** What a plain {@code zoo.cfg} gets. Unlike any other feature, it lets its nested ones be removed. */
    public static final FeatureName DEFAULTS = new FeatureName("paddock", "");

    /** {@code file} and, after it, all that it includes. */
    public static List<FeaturesFile> withIncludes(FeaturesFile file, Installation installation) {
        var files = new ArrayList<>(List.of(file));
        for (int i = 0; i < files.size(); i++) {
            for (String location : files.get(i).includes()) {
                if (files.stream().noneMatch(known -> known.name().equals(location))) {
                    files.add(FeaturesFile.read(location, installation.find(location)));
                }
            }
        }
        return List.copyOf(files);
    }

    public Stream<Feature> features() {
        return files.stream().flatMap(file -> file.features().stream()).distinct();
    }

    /** The newest that matches. */
    public Feature find(FeatureName wanted) {
        return files.stream()
                .flatMap(file -> file.features().stream())
                .filter(wanted::matches)
                .max(Comparator.comparing(feature -> FeatureName.ordered(feature.version())))
                .orElseThrow(() ->
                        new ChangeRefusedException(Printable.of("There is no feature " + wanted + ". These are known: "
                                + features()
                                        .map(feature -> feature.name().equals(wanted.name())
                                                ? feature.name() + "/" + feature.version()
                                                : feature.name())
                                        .distinct()
                                        .sorted()
                                        .collect(Collectors.joining(", ")))));
    }

    /** The features that {@code wanted} come to, each in one version, nested ones before those that name them. */
    public List<Feature> closure(List<FeatureName> wanted, Set<String> removed) {
        var chosen = new LinkedHashMap<String, Feature>();
        wanted.forEach(name -> chosen.put(name.name(), find(name)));
        int size;
        do {
            // Again until nothing is added, as each addition may meet another's condition.
            size = chosen.size();
            for (Feature feature : List.copyOf(chosen.values())) {
                for (FeatureName nested : nested(feature, chosen.values())) {
                    choose(nested, feature, removed, chosen);
                }
            }
        } while (chosen.size() > size);
        var ordered = new ArrayList<Feature>();
        var seen = new HashSet<String>();
        chosen.values().forEach(feature -> order(feature, chosen, seen, ordered));
        return List.copyOf(ordered);
    }

    private void choose(FeatureName nested, Feature parent, Set<String> removed, Map<String, Feature> chosen) {
        String needs = Printable.of("The feature " + parent.name() + " needs " + nested);
        if (removed.contains(nested.name())) {
            if (DEFAULTS.matches(parent)) {
                return;
            }
            throw new ChangeRefusedException(needs);
        }
        Feature present = chosen.computeIfAbsent(nested.name(), unused -> find(nested));
        if (!nested.matches(present)) {
            throw new ChangeRefusedException(
                    needs + ", but version " + Printable.of(present.version()) + " is wanted too");
        }
    }

    private static void order(Feature feature, Map<String, Feature> chosen, Set<String> seen, List<Feature> ordered) {
        if (seen.add(feature.name())) {
            nested(feature, chosen.values()).stream()
                    .flatMap(name -> Stream.ofNullable(chosen.get(name.name())))
                    .forEach(nested -> order(nested, chosen, seen, ordered));
            ordered.add(feature);
        }
    }

    private static List<FeatureName> nested(Feature feature, Collection<Feature> installed) {
        return feature.parts(installed)
                .flatMap(part -> part.features().stream())
                .toList();
    }

    /** The bundles of {@code features}, in the order in which they start. */
    public static List<Feature.Entry> bundles(List<Feature> features) {
        return features.stream()
                .flatMap(feature -> feature.parts(features))
                .flatMap(part -> part.bundles().stream())
                .sorted(Comparator.comparingInt(Feature.Entry::startLevel))
                .toList();
    }
}
