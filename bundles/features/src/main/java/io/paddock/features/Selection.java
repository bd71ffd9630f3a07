package io.paddock.features;

import io.paddock.api.Printable;
import io.paddock.api.platform.InvalidSettingException;
import io.paddock.config.routing.Layer;
import io.paddock.features.catalog.Catalog;
import io.paddock.features.catalog.Feature;
import io.paddock.features.catalog.FeatureName;
import io.paddock.features.catalog.FeaturesFile;
import io.paddock.features.catalog.ToolCall;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.internal.platform.FeatureInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The features that a wish and the settings come to. */
record Selection(Catalog catalog, List<Feature> features) {
    private static final Choice MIGRATION = Choice.parse("migration");

    /**
     * @param setting gives the text of a key
     * @throws InvalidSettingException if the {@code features} key is at fault
     * @throws ChangeRefusedException if the wish is
     */
    static Selection of(FeaturesFile shipped, Wish wish, UnaryOperator<String> setting) {
        var catalog = new Catalog(Stream.of(
                        Stream.of(shipped),
                        wish.repositories().values().stream().flatMap(List::stream),
                        wish.dropIns().values().stream().flatMap(dropIn -> dropIn.features().stream()))
                .flatMap(Function.identity())
                .toList());
        var implied = new ArrayList<>(List.of(Catalog.PLATFORM, Catalog.SERVER, Catalog.DEFAULTS));
        ToolCall.current().ifPresent(call -> implied.add(ToolCall.FEATURE));
        shipped.features().stream()
                .filter(feature -> feature.triggers().stream()
                        .anyMatch(trigger ->
                                trigger.firedBy(setting.apply(trigger.key())) || HeldData.needs(trigger, setting)))
                .forEach(feature -> implied.add(new FeatureName(feature.name(), "")));
        wish.dropIns().values().forEach(dropIn -> dropIn.automaticFeatures().forEach(implied::add));
        List<Choice> configured = Choice.parseAll(setting.apply(FeatureSettings.FEATURES));
        // What was uninstalled by command may have left with its features file since.
        List<Choice> choices = wish.choices().stream()
                .filter(choice -> !choice.removes() || catalog.features().anyMatch(choice.feature()::matches))
                .collect(Collectors.toCollection(ArrayList::new));
        if (HeldData.needsMigration(setting)) {
            // As the last choice, it outweighs any that removes it.
            choices.add(MIGRATION);
        }
        try {
            List<Choice> all =
                    Stream.concat(configured.stream(), choices.stream()).toList();
            return new Selection(catalog, choose(catalog, implied, all)).keeping(shipped, setting);
        } catch (ChangeRefusedException e) {
            // If this throws too, the key is not to blame.
            Selection unused = new Selection(catalog, choose(catalog, implied, choices)).keeping(shipped, setting);
            throw new InvalidSettingException(FeatureSettings.FEATURES, String.valueOf(e.getMessage()));
        }
    }

    /** Refuses to do without a feature that a setting needs, since that setting would then be ignored. */
    private Selection keeping(FeaturesFile shipped, UnaryOperator<String> setting) {
        for (Feature feature : shipped.features()) {
            for (Feature.Trigger trigger : feature.triggers()) {
                if (!has(feature.name()) && trigger.firedBy(setting.apply(trigger.key()))) {
                    throw new ChangeRefusedException(
                            "The setting " + trigger.key() + " needs the feature " + feature.name());
                }
            }
        }
        return this;
    }

    private static List<Feature> choose(Catalog catalog, List<FeatureName> implied, List<Choice> choices) {
        var wanted = new LinkedHashMap<String, FeatureName>();
        implied.forEach(feature -> wanted.put(feature.name(), feature));
        var removed = new HashSet<String>();
        for (Choice choice : choices) {
            FeatureName feature = choice.feature();
            if (choice.removes()) {
                if (required(catalog).contains(catalog.find(feature).name())) {
                    throw new ChangeRefusedException("The server cannot run without the feature " + feature.name());
                }
                wanted.remove(feature.name());
                removed.add(feature.name());
            } else {
                wanted.put(feature.name(), feature);
                removed.remove(feature.name());
            }
        }
        List<Feature> features = catalog.closure(List.copyOf(wanted.values()), removed);
        for (Feature feature : features) {
            if (!feature.unsupported().isEmpty()) {
                throw new ChangeRefusedException(Printable.of("The feature " + feature.name() + " has a <"
                        + feature.unsupported().get(0) + "> element, which only Karaf supports"));
            }
        }
        return features;
    }

    static Set<String> required(Catalog catalog) {
        return Stream.concat(
                        catalog.closure(List.of(Catalog.PLATFORM, Catalog.SERVER), Set.of()).stream()
                                .map(Feature::name),
                        Stream.of(Catalog.DEFAULTS.name()))
                .collect(Collectors.toSet());
    }

    boolean has(String name) {
        return features.stream().anyMatch(feature -> feature.name().equals(name));
    }

    List<Layer> settings() {
        return features.stream()
                .flatMap(feature -> feature.parts(features))
                .flatMap(part -> part.configs().stream())
                .toList();
    }

    FeatureInfo describe(Feature feature) {
        List<Feature.Part> parts = feature.parts(features).toList();
        return new FeatureInfo(
                feature.name(),
                feature.version(),
                feature.description(),
                features.contains(feature),
                required(catalog).contains(feature.name()),
                feature.repository(),
                parts.stream()
                        .flatMap(part -> part.features().stream())
                        .map(FeatureName::toString)
                        .toList(),
                parts.stream()
                        .flatMap(part -> part.bundles().stream())
                        .map(Feature.Entry::location)
                        .toList(),
                parts.stream()
                        .flatMap(part -> part.configs().stream())
                        .flatMap(layer -> layer.values().keySet().stream())
                        .toList());
    }
}
