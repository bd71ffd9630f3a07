package io.paddock.features;

import io.paddock.api.Printable;
import io.paddock.config.routing.Layer;
import io.paddock.features.catalog.Artifact;
import io.paddock.features.catalog.Catalog;
import io.paddock.features.catalog.Feature;
import io.paddock.features.catalog.Installation;
import io.paddock.internal.platform.ChangeRefusedException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What runs.
 *
 * @param bundles in the order in which they start
 */
record Layout(List<Artifact> bundles, List<Layer> featureSettings, List<Layer> dropInSettings) {
    /** @param running the jar of one of these need not be there any more */
    static Layout of(Selection selection, Wish wish, Installation installation, List<Artifact> running) {
        var byIdentity = new LinkedHashMap<String, Artifact>();
        for (Feature.Entry entry : Catalog.bundles(selection.features())) {
            Artifact artifact = running.stream()
                    .filter(known -> known.name().equals(entry.location()))
                    .findFirst()
                    .orElseGet(() -> Artifact.of(entry, installation));
            byIdentity.putIfAbsent(artifact.symbolicName() + "/" + artifact.version(), artifact);
        }
        var bundles = new ArrayList<>(byIdentity.values());
        Set<String> platform =
                Catalog.bundles(selection.catalog().closure(List.of(Catalog.PLATFORM), Set.of())).stream()
                        .map(Feature.Entry::location)
                        .collect(Collectors.toSet());
        wish.dropIns().values().stream()
                .flatMap(dropIn -> Stream.ofNullable(dropIn.bundle()))
                .forEach(dropIn -> dropInto(bundles, dropIn, platform));
        bundles.sort(Comparator.comparingInt(Artifact::startLevel));
        return new Layout(List.copyOf(bundles), selection.settings(), wish.settings());
    }

    private static void dropInto(List<Artifact> bundles, Artifact dropIn, Set<String> platform) {
        for (int i = 0; i < bundles.size(); i++) {
            Artifact other = bundles.get(i);
            if (other.symbolicName().equals(dropIn.symbolicName())) {
                if (other.location().startsWith(DropIn.LOCATION)) {
                    throw new ChangeRefusedException(Printable.of(dropIn.name() + " and " + other.name()
                            + " are both the bundle " + dropIn.symbolicName() + ". Delete one"));
                }
                if (platform.contains(other.name())) {
                    throw new ChangeRefusedException(dropIn.symbolicName()
                            + " is part of the platform that runs drop-ins, and none can replace it");
                }
                bundles.set(i, dropIn.atLevel(other.startLevel()));
                return;
            }
        }
        bundles.add(dropIn);
    }

    /** Those of these bundles that {@code other} lacks. */
    List<Artifact> without(Layout other) {
        Set<String> locations = other.bundles.stream().map(Artifact::location).collect(Collectors.toSet());
        return bundles.stream()
                .filter(artifact -> !locations.contains(artifact.location()))
                .toList();
    }
}
