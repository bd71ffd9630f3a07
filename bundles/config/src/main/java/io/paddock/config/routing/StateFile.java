package io.paddock.config.routing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.paddock.api.storage.DurableFiles;
import io.paddock.internal.platform.ChangeRefusedException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/** A small properties file that only the server's user can read, and that a crash leaves either old or new. */
public record StateFile(Path path) {
    public Map<String, String> read() {
        return Files.exists(path) ? Layer.read(path).values() : Map.of();
    }

    public void write(Map<String, String> values) {
        var properties = new Properties();
        values.forEach(properties::setProperty);
        try {
            var text = new StringWriter();
            properties.store(text, "Written by the running server");
            DurableFiles.createDirectory(requireNonNull(path.getParent()));
            DurableFiles.replace(path, text.toString().getBytes(UTF_8));
        } catch (IOException e) {
            throw new ChangeRefusedException("Cannot save " + path + ": " + e, e);
        }
    }
}
