package io.paddock.features.catalog;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.osgi.framework.Version;
import org.osgi.framework.VersionRange;

/** A feature as a file or an operator asks for it: by name, and perhaps by version or range of versions. */
public record FeatureName(String name, String version) {
    private static final Pattern NUMBERED = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,9}){0,2})[.-]?(.*)");
    private static final Pattern RANGE = Pattern.compile("([\\[(])([^,]*),([^,]*)([\\])])");

    /** From {@code name} or {@code name/version}. */
    public static FeatureName parse(String text) {
        int slash = text.indexOf('/');
        return slash < 0
                ? new FeatureName(text.strip(), "")
                : new FeatureName(
                        text.substring(0, slash).strip(),
                        text.substring(slash + 1).strip());
    }

    /** Orders Maven's versions, such as {@code 1.2-SNAPSHOT}, as OSGi's. */
    static Version ordered(String version) {
        Matcher parts = NUMBERED.matcher(version.strip());
        if (!parts.matches()) {
            return new Version(0, 0, 0, qualifier(version));
        }
        Version numbers = Version.parseVersion(parts.group(1));
        return new Version(numbers.getMajor(), numbers.getMinor(), numbers.getMicro(), qualifier(parts.group(2)));
    }

    private static String qualifier(String text) {
        return text.replaceAll("[^\\w-]", "_");
    }

    public boolean matches(Feature feature) {
        if (!feature.name().equals(name)) {
            return false;
        }
        Version offered = ordered(feature.version());
        Matcher range = RANGE.matcher(version);
        if (range.matches()) {
            Version limit = range.group(3).isBlank() ? null : ordered(range.group(3));
            return new VersionRange(
                            range.group(1).charAt(0),
                            ordered(range.group(2)),
                            limit,
                            range.group(4).charAt(0))
                    .includes(offered);
        }
        return version.isEmpty() || version.equals("0.0.0") || ordered(version).equals(offered);
    }

    @Override
    public String toString() {
        return version.isEmpty() ? name : name + "/" + version;
    }
}
