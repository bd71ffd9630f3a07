package io.paddock.config;

import io.paddock.api.Printable;
import io.paddock.internal.platform.Setting;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The settings that a server runs with. They differ from those written where a key needs a restart: it keeps its
 * first value, so that a bundle that is replaced meanwhile finds what the others have.
 */
record InForce(List<Key> keys, Map<String, Value> values, Map<String, Value> written) {
    static final InForce NOTHING = new InForce(List.of(), Map.of(), Map.of());

    InForce next(List<Key> declared, Map<String, Value> edited) {
        var next = new TreeMap<>(edited);
        for (Key key : declared) {
            if (!key.live() && keys.stream().anyMatch(old -> old.name().equals(key.name()))) {
                next.keySet().removeIf(key::covers);
                values.forEach((name, value) -> {
                    if (key.covers(name)) {
                        next.put(name, value);
                    }
                });
            }
        }
        return new InForce(declared, next, edited);
    }

    List<Setting> list() {
        var names = new TreeSet<String>(String.CASE_INSENSITIVE_ORDER.thenComparing(Comparator.naturalOrder()));
        keys.stream().filter(key -> !key.family()).forEach(key -> names.add(key.name()));
        names.addAll(values.keySet());
        names.addAll(written.keySet());
        return names.stream().flatMap(name -> find(name).stream()).toList();
    }

    List<String> undeclared() {
        return written.keySet().stream()
                .filter(name -> find(name).isEmpty())
                .sorted(String.CASE_INSENSITIVE_ORDER)
                .toList();
    }

    Optional<Setting> find(String name) {
        List<Key> declared = keys.stream().filter(key -> key.covers(name)).toList();
        if (declared.isEmpty()) {
            return Optional.empty();
        }
        Key key = Key.mostTelling(declared);
        var fallback = new Value(Objects.requireNonNullElse(key.fallback(), ""), "default");
        Value value = values.getOrDefault(name, fallback);
        String afterRestart = written.getOrDefault(name, fallback).text();
        boolean secret = declared.stream().anyMatch(each -> each.hides(name));
        return Optional.of(new Setting(
                name,
                shown(value.text(), secret),
                value.source(),
                declared.stream().allMatch(Key::live),
                key.description(),
                afterRestart.equals(value.text()) ? null : shown(afterRestart, secret)));
    }

    /** A line for each setting whose value in force is another one than it was {@code before}. */
    List<String> changesSince(InForce before) {
        return list().stream()
                .filter(setting -> before.find(setting.key()).isPresent())
                .filter(setting -> !text(setting.key()).equals(before.text(setting.key())))
                .map(setting -> Printable.of(setting.key() + " is now "
                        + (setting.value().isEmpty() ? "unset" : setting.value()) + " (" + setting.source() + ")"))
                .toList();
    }

    private Optional<String> text(String name) {
        return Optional.ofNullable(values.get(name)).map(Value::text);
    }

    private static String shown(String text, boolean secret) {
        return secret && !text.isEmpty() ? Setting.HIDDEN : text;
    }
}
