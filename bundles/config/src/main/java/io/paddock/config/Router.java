package io.paddock.config;

import io.paddock.api.Printable;
import io.paddock.api.platform.InvalidSettingException;
import io.paddock.api.platform.SettingsCheck;
import io.paddock.internal.platform.ChangeRefusedException;
import io.paddock.internal.platform.Setting;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Gives each declaration its share of the settings, converted and checked. It changes nothing. */
final class Router {
    private final List<Declaration> declarations;
    private final List<SettingsCheck<?>> checks;
    private final String file;

    /** @param file the settings file, which is blamed for a key that is missing */
    Router(List<Declaration> declarations, List<SettingsCheck<?>> checks, String file) {
        this.declarations = declarations;
        this.checks = checks;
        this.file = file;
    }

    Stream<Key> keys() {
        return declarations.stream().flatMap(declaration -> declaration.keys().stream());
    }

    /**
     * The properties of each PID.
     *
     * @throws ChangeRefusedException with a line for each value that cannot be used
     */
    Map<String, Map<String, Object>> route(Map<String, Value> values) {
        var routed = new LinkedHashMap<String, Map<String, Object>>();
        var problems = new LinkedHashSet<String>();
        for (Declaration declaration : declarations) {
            var properties = new TreeMap<String, Object>();
            for (Key key : declaration.keys()) {
                try {
                    valueOf(key, values).ifPresent(value -> properties.put(key.name(), value));
                } catch (InvalidSettingException e) {
                    problems.add(describe(e, values));
                }
            }
            routed.put(declaration.pid(), properties);
        }
        if (problems.isEmpty()) {
            checks.forEach(check -> run(check, routed, values).ifPresent(problems::add));
        }
        if (!problems.isEmpty()) {
            throw new ChangeRefusedException(String.join("\n", problems));
        }
        return routed;
    }

    private static Optional<Object> valueOf(Key key, Map<String, Value> values) {
        if (key.family()) {
            return Optional.of(values.entrySet().stream()
                    .filter(entry -> key.covers(entry.getKey()))
                    .map(entry -> entry.getKey().substring(key.name().length()) + "="
                            + entry.getValue().text())
                    .toArray(String[]::new));
        }
        Value value = values.get(key.name());
        String text = value == null ? key.fallback() : value.text();
        if (key.required() && (text == null || text.isEmpty())) {
            throw new InvalidSettingException(key.name(), "is required");
        }
        return Optional.ofNullable(text).map(present -> Conversion.convert(key, present));
    }

    private <C> Optional<String> run(
            SettingsCheck<C> check, Map<String, Map<String, Object>> routed, Map<String, Value> values) {
        try {
            Map<String, Object> properties = routed.get(check.pid());
            if (properties != null) {
                check.check(TypedView.of(check.type(), properties));
            }
            return Optional.empty();
        } catch (InvalidSettingException e) {
            return Optional.of(describe(e, values));
        } catch (RuntimeException | LinkageError e) {
            return Optional.of(
                    Printable.of(file + ": the check " + check.getClass().getName() + " failed: " + e));
        }
    }

    String describe(InvalidSettingException refusal, Map<String, Value> values) {
        String key = refusal.key();
        String problem = Printable.of(String.valueOf(refusal.getMessage()));
        Value value = values.get(key);
        if (value == null) {
            return file + ": " + Printable.of(key) + ": " + problem;
        }
        boolean secret = keys().anyMatch(declared -> declared.covers(key) && declared.hides(key));
        if (secret && !value.text().isEmpty()) {
            problem = problem.replace(Printable.of(value.text()), Setting.HIDDEN);
        }
        return value.describe(key, secret) + ": " + problem;
    }
}
