package io.paddock.features;

import io.paddock.config.routing.Layer;
import io.paddock.features.catalog.FeaturesFile;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * All that the operator has asked for, apart from the settings.
 *
 * @param repositories for the location of each features file, that file and those it includes
 * @param choices the features installed and uninstalled by command, oldest first
 * @param dropIns by file name
 */
record Wish(Map<String, List<FeaturesFile>> repositories, List<Choice> choices, Map<String, DropIn> dropIns) {
    Wish {
        repositories = Collections.unmodifiableMap(new TreeMap<>(repositories));
        dropIns = Collections.unmodifiableMap(new TreeMap<>(dropIns));
    }

    List<Layer> settings() {
        return dropIns.values().stream()
                .flatMap(dropIn -> Stream.ofNullable(dropIn.settings()))
                .toList();
    }

    Wish withRepositories(Map<String, List<FeaturesFile>> next) {
        return new Wish(next, choices, dropIns);
    }

    Wish withDropIns(Map<String, DropIn> next) {
        return new Wish(repositories, choices, next);
    }

    Wish withoutChoice(String feature) {
        return new Wish(
                repositories,
                choices.stream().filter(choice -> !choice.isAbout(feature)).toList(),
                dropIns);
    }

    Wish withChoice(String choice) {
        return new Wish(
                repositories,
                Stream.concat(choices.stream(), Stream.of(Choice.parse(choice))).toList(),
                dropIns);
    }
}
