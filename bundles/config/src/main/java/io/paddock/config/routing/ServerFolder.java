package io.paddock.config.routing;

import io.paddock.api.Printable;
import io.paddock.api.platform.ChangeRefusedException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** {@code <dataDir>/paddock}, and the folders in it that are the platform's. */
public record ServerFolder(Path path) {
    public static final String KEY = "dataDir";

    /** The folder that a settings file names, or else the {@code -D} properties beneath it. */
    public static ServerFolder of(Layer file, Layer system) {
        Layer layer = file.values().containsKey(KEY) ? file : system;
        String dataDir = layer.values().getOrDefault(KEY, "");
        if (dataDir.isEmpty()) {
            String hint = file.values().keySet().stream()
                    .filter(key -> !key.equals(KEY) && key.equalsIgnoreCase(KEY))
                    .map(key -> ". Keys are case-sensitive, and the file has " + key)
                    .findFirst()
                    .orElse("");
            throw new ChangeRefusedException(file.source() + ": dataDir is required" + hint);
        }
        String setting = layer.source() + ": dataDir=" + Printable.of(dataDir);
        if (dataDir.indexOf('\uFFFD') >= 0) {
            throw new ChangeRefusedException(setting + ": is not UTF-8 text");
        }
        // Taken as written, either would start an empty server in a folder that nobody meant.
        if (dataDir.startsWith("\"") || dataDir.startsWith("'")) {
            throw new ChangeRefusedException(setting + ": leave out the quotes");
        }
        if (dataDir.contains(" #") || dataDir.contains("\t#")) {
            throw new ChangeRefusedException(setting + ": a comment needs a line of its own");
        }
        try {
            return new ServerFolder(Path.of(dataDir, "paddock").toAbsolutePath());
        } catch (InvalidPathException e) {
            throw new ChangeRefusedException(setting + ": " + e.getReason(), e);
        }
    }

    /** What lasts only as long as the process: the bundle cache and its lock. */
    public Path runtime() {
        return path.resolve("runtime");
    }

    /** What an operator changed on the running server. */
    public Path platform() {
        return path.resolve("platform");
    }
}
