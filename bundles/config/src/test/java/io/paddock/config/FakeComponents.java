package io.paddock.config;

import io.paddock.api.platform.SettingsCheck;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Components that only remember what they were given. */
final class FakeComponents implements Components {
    final List<Declaration> declarations = new ArrayList<>();
    final List<SettingsCheck<?>> checks = new ArrayList<>();
    Map<String, Map<String, Object>> delivered = Map.of();

    static Key key(String name, String type, String fallback) {
        return key(name, type, fallback, fallback == null && !name.endsWith("."), "Does a thing.");
    }

    static Key restartKey(String name, String type, String fallback) {
        return key(name, type, fallback, false, "Does a thing. " + Key.NEEDS_RESTART);
    }

    private static Key key(String name, String type, String fallback, boolean required, String description) {
        return new Key(name, type, name.endsWith("."), fallback, required, "", "", List.of(), description);
    }

    FakeComponents declare(String pid, Key... keys) {
        declarations.add(new Declaration(pid, List.of(keys)));
        return this;
    }

    @Override
    public List<Declaration> declarations() {
        return List.copyOf(declarations);
    }

    @Override
    public List<SettingsCheck<?>> checks() {
        return checks;
    }

    @Override
    public void deliver(Map<String, Map<String, Object>> configurations) {
        delivered = configurations;
    }
}
