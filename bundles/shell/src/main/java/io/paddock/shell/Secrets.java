package io.paddock.shell;

import io.paddock.internal.platform.Setting;
import io.paddock.internal.platform.Settings;
import io.paddock.shell.command.Services;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Felix's commands print a component's properties, and those hold its settings, the secret ones too. */
final class Secrets {
    /** An indented {@code key = value} or {@code key<Type> = value}. */
    private static final Pattern PROPERTY = Pattern.compile("(?m)^( +([^\\s<]++)(?:<\\S+>)? = ).+$");

    private Secrets() {}

    static String hide(String text, Services services) {
        Matcher properties = PROPERTY.matcher(text);
        if (!properties.find()) {
            return text;
        }
        Set<String> secretKeys = services.find(Settings.class).map(Settings::list).orElse(List.of()).stream()
                .filter(setting -> setting.value().equals(Setting.HIDDEN))
                .map(Setting::key)
                .collect(Collectors.toSet());
        return properties.replaceAll(
                property -> holdsAny(property.group(2), secretKeys) ? "$1" + Setting.HIDDEN : "$0");
    }

    /** A family of keys is one property, whose name ends in a dot. */
    private static boolean holdsAny(String property, Set<String> keys) {
        return property.endsWith(".")
                ? keys.stream().anyMatch(key -> key.startsWith(property))
                : keys.contains(property);
    }
}
