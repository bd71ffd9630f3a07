package io.paddock.features;

import io.paddock.features.catalog.FeatureName;
import java.util.List;
import java.util.stream.Stream;

/** A feature to add or to remove, written as {@code name}, {@code name/version} or {@code -name}. */
record Choice(FeatureName feature, boolean removes) {
    static Choice parse(String text) {
        boolean removes = text.startsWith("-");
        return new Choice(FeatureName.parse(removes ? text.substring(1) : text), removes);
    }

    /** The choices in a value of the {@code features} key. */
    static List<Choice> parseAll(String setting) {
        return Stream.of(setting.split(",", -1))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .map(Choice::parse)
                .toList();
    }

    boolean isAbout(String name) {
        return feature.name().equals(name);
    }

    @Override
    public String toString() {
        return (removes ? "-" : "") + feature;
    }
}
