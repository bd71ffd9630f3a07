package io.paddock.config.routing;

import io.paddock.api.Printable;
import io.paddock.internal.platform.ChangeRefusedException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Properties;

/**
 * {@code <dataDir>/paddock}, and the folders that are the platform's.
 *
 * @param workspace holds the platform's folders: {@code path} for a server, and a temporary folder for a tool
 */
public record ServerFolder(Path path, Path workspace) {
    public static final String KEY = "dataDir";

    /** The system property that holds a tool's {@link #workspace}. */
    public static final String SCRATCH = "paddock.scratch";

    public ServerFolder(Path path) {
        this(path, path);
    }

    /** This folder, with the workspace that {@code system} names, if it names one. */
    public ServerFolder withWorkspaceOf(Properties system) {
        String scratch = system.getProperty(SCRATCH);
        return scratch == null ? this : new ServerFolder(path, Path.of(scratch));
    }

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
        return workspace.resolve("runtime");
    }

    /** What an operator changed on the running server. */
    public Path platform() {
        return workspace.resolve("platform");
    }
}
