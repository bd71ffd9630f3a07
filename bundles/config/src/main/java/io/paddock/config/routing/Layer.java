package io.paddock.config.routing;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.paddock.internal.platform.ChangeRefusedException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The settings from one source.
 *
 * @param source what to call it in a message
 * @param pid the configuration that it is named after, if any
 */
public record Layer(
        String source, Map<String, String> values, @Nullable String pid) {
    /** Begins the name of each system property in which the launcher has put a setting from the environment. */
    public static final String FROM_ENVIRONMENT = "paddock.environment.";

    private static final String BYTE_ORDER_MARK = "\uFEFF";
    private static final String NO_BREAK_SPACE = "\u00A0";
    private static final String ZOOKEEPER = "zookeeper.";
    private static final Pattern UNPREFIXED = Pattern.compile(
            "jute\\.maxbuffer|readonlymode\\.enabled|java\\.security\\.auth\\.login\\.config|znode\\.container\\..+");

    public Layer {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    public Layer(String source, Map<String, String> values) {
        this(source, values, null);
    }

    /** Reads a file in the syntax of {@code zoo.cfg}. */
    public static Layer read(Path file) {
        return read(file, file.toString());
    }

    public static Layer read(Path file, String source) {
        try {
            return parse(source, new String(Files.readAllBytes(file), UTF_8));
        } catch (NoSuchFileException e) {
            throw new ChangeRefusedException("The settings file " + file + " does not exist", e);
        } catch (IOException e) {
            throw new ChangeRefusedException("Cannot read the settings file " + file + ": " + e, e);
        }
    }

    public static Layer parse(String source, String text) {
        if (text.indexOf('\0') >= 0) {
            throw new ChangeRefusedException(source + " holds NUL bytes, as UTF-16 does. Save it as UTF-8 text");
        }
        var properties = new Properties();
        try {
            properties.load(new StringReader(text.replace(BYTE_ORDER_MARK, "").replace(NO_BREAK_SPACE, " ")));
        } catch (IOException | IllegalArgumentException e) {
            throw new ChangeRefusedException(source + " has a malformed \\u escape. Write a backslash as \\\\", e);
        }
        var values = new HashMap<String, String>();
        properties
                .stringPropertyNames()
                .forEach(key -> values.put(key, properties.getProperty(key).strip()));
        return new Layer(source, values);
    }

    /** The settings among a JVM's {@code -D} properties and {@code ZOO_*} variables, under their {@code zoo.cfg} names. */
    public static Layer ofSystem(Properties properties) {
        var values = new HashMap<String, String>();
        for (String name : properties.stringPropertyNames()) {
            if (name.startsWith(ZOOKEEPER)) {
                values.put(
                        name.substring(ZOOKEEPER.length()),
                        properties.getProperty(name).strip());
            } else if (UNPREFIXED.matcher(name).matches()) {
                values.put(name, properties.getProperty(name).strip());
            }
        }
        String source = "-D";
        String mixed = values.isEmpty() ? "the environment" : "-D or the environment";
        for (String name : properties.stringPropertyNames()) {
            if (name.startsWith(FROM_ENVIRONMENT)) {
                values.putIfAbsent(name.substring(FROM_ENVIRONMENT.length()), properties.getProperty(name));
                source = mixed;
            }
        }
        return new Layer(source, values);
    }

    public Layer namedAfter(String name) {
        return new Layer(source, values, name);
    }

    /** Leaves the values out, as some are secret. */
    @Override
    public String toString() {
        return source;
    }
}
