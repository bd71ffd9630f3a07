package io.paddock.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import io.paddock.config.Declaration;
import io.paddock.config.Key;
import io.paddock.features.catalog.Catalog;
import io.paddock.features.catalog.Feature;
import io.paddock.features.catalog.Installation;
import java.io.IOException;
import java.net.URL;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Keeps docs/settings.md true. {@code -Ddocs.update} rewrites its table. */
class SettingsReferenceTest {
    private static final Path PAGE = Path.of("../docs/settings.md");
    private static final Pattern TABLE = Pattern.compile("(?m)^\\| Key \\| Default \\|.*\\n(\\|.*\\n)*");

    @Test
    void thePageListsEveryKeyAsItIsDeclared() throws IOException {
        var table = new StringBuilder("| Key | Default | Live | Meaning |\n|---|---|---|---|\n");
        declared().values().forEach(keys -> table.append(row(keys)));
        String page = Files.readString(PAGE);
        assertThat(page).containsPattern(TABLE);
        String expected = TABLE.matcher(page).replaceFirst(Matcher.quoteReplacement(table.toString()));
        if (Boolean.getBoolean("docs.update")) {
            Files.writeString(PAGE, expected);
        }
        assertThat(PAGE)
                .as("docs/settings.md; docs/testing.md says how to update it")
                .hasContent(expected);
    }

    @Test
    void componentsThatShareAKeyAgreeOnItsDefault() throws IOException {
        declared()
                .forEach((name, keys) -> assertThat(
                                keys.stream().map(Key::fallback).distinct())
                        .as(name)
                        .hasSize(1));
    }

    private static String row(List<Key> keys) {
        Key key = Key.mostTelling(keys);
        String fallback = key.fallback() == null || key.fallback().isEmpty() ? "" : "`" + key.fallback() + "`";
        String meaning = key.description()
                .replace(Key.NEEDS_RESTART, "")
                .strip()
                .replace("|", "\\|")
                .replace("<", "&lt;")
                .replace("*", "\\*");
        return "| `%s` | %s | %s | %s |\n"
                .formatted(
                        key.family() ? key.name() + "N" : key.name(),
                        key.required() ? "required" : fallback,
                        keys.stream().allMatch(Key::live) ? "yes" : "no",
                        meaning);
    }

    private static Map<String, List<Key>> declared() throws IOException {
        var installation = Installation.at(Launched.DISTRIBUTION);
        var keys = new TreeMap<String, List<Key>>(String.CASE_INSENSITIVE_ORDER);
        for (Feature.Entry entry : Catalog.bundles(installation.features().features())) {
            for (Declaration declaration : declarations(installation.find(entry.location()))) {
                declaration
                        .keys()
                        .forEach(key -> keys.computeIfAbsent(key.name(), unused -> new ArrayList<>())
                                .add(key));
            }
        }
        return keys;
    }

    private static List<Declaration> declarations(Path bundle) throws IOException {
        var files = new ArrayList<URL>();
        try (var jar = FileSystems.newFileSystem(bundle)) {
            if (Files.isDirectory(jar.getPath(Declaration.FOLDER))) {
                try (var entries = Files.newDirectoryStream(jar.getPath(Declaration.FOLDER), "*.xml")) {
                    for (Path file : entries) {
                        files.add(file.toUri().toURL());
                    }
                }
            }
        }
        return Declaration.read(files);
    }
}
