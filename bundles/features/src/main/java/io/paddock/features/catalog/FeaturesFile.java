package io.paddock.features.catalog;

import io.paddock.api.Printable;
import io.paddock.config.routing.Layer;
import io.paddock.config.routing.Xml;
import io.paddock.internal.platform.ChangeRefusedException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.w3c.dom.Element;

/**
 * A Karaf features file.
 *
 * @param name what to call it in a message
 * @param includes the locations in its {@code <repository>} elements
 */
public record FeaturesFile(String name, List<String> includes, List<Feature> features) {
    /** Karaf's, for a bundle that names none. */
    public static final int DEFAULT_START_LEVEL = 80;

    private static final Pattern TRIGGER =
            Pattern.compile("paddock\\.setting\\s*;\\s*key=([^;\\s]+)(?:\\s*;\\s*value=(\\S+))?");

    public static FeaturesFile read(String name, Path file) {
        try {
            Element root = Xml.read(file.toUri().toURL());
            if (!"features".equals(root.getLocalName())) {
                throw new IOException("its root element is <" + root.getTagName() + ">, not <features>");
            }
            return new FeaturesFile(
                    name,
                    texts(root, "repository").toList(),
                    Xml.children(root, "feature").stream()
                            .map(feature -> feature(feature, name))
                            .toList());
        } catch (IOException | IllegalArgumentException e) {
            throw new ChangeRefusedException(
                    Printable.of(name + " is not a usable features file: " + e.getMessage()), e);
        }
    }

    private static Feature feature(Element element, String repository) {
        String name = Xml.attribute(element, "name", "");
        if (name.isEmpty()) {
            throw new IllegalArgumentException("a <feature> has no name");
        }
        int level = startLevel(element, DEFAULT_START_LEVEL);
        List<Element> parts = Stream.concat(Stream.of(element), Xml.children(element, "conditional").stream())
                .toList();
        return new Feature(
                name,
                Xml.attribute(element, "version", "0.0.0"),
                Xml.attribute(element, "description", ""),
                repository,
                !Xml.attribute(element, "install", "auto").equals("manual"),
                parts.stream().map(part -> part(part, name, level)).toList(),
                texts(element, "capability")
                        .map(TRIGGER::matcher)
                        .filter(Matcher::matches)
                        .map(match ->
                                new Feature.Trigger(match.group(1), Objects.requireNonNullElse(match.group(2), "")))
                        .toList(),
                Stream.of("configfile", "library", "scoping")
                        .filter(kind -> parts.stream()
                                .anyMatch(part -> !Xml.children(part, kind).isEmpty()))
                        .toList());
    }

    private static Feature.Part part(Element element, String feature, int level) {
        return new Feature.Part(
                texts(element, "condition").map(FeatureName::parse).toList(),
                Xml.children(element, "feature").stream()
                        .map(nested -> new FeatureName(text(nested), Xml.attribute(nested, "version", "")))
                        .toList(),
                Xml.children(element, "bundle").stream()
                        .map(bundle -> new Feature.Entry(
                                text(bundle),
                                startLevel(bundle, level),
                                !Xml.attribute(bundle, "start", "true").equals("false")))
                        .toList(),
                Xml.children(element, "config").stream()
                        .map(config -> config(config, feature))
                        .toList());
    }

    private static Layer config(Element element, String feature) {
        String pid = Xml.attribute(element, "name", "");
        return Layer.parse("feature " + feature + " (" + pid + ")", element.getTextContent())
                .namedAfter(pid);
    }

    private static int startLevel(Element element, int otherwise) {
        String level = Xml.attribute(element, "start-level", "0");
        if (!level.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("start-level=\"" + level + "\" is not a whole number");
        }
        return Integer.parseInt(level) == 0 ? otherwise : Integer.parseInt(level);
    }

    private static Stream<String> texts(Element parent, String name) {
        return Xml.children(parent, name).stream().map(FeaturesFile::text);
    }

    private static String text(Element element) {
        return element.getTextContent().strip();
    }
}
