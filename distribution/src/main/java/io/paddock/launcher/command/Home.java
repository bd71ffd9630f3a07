package io.paddock.launcher.command;

import java.nio.file.Files;
import java.nio.file.Path;

/** The folder of the distribution. No server writes to it. */
public record Home(Path path) {
    public Path script() {
        return path.resolve("bin/paddock");
    }

    /** The settings file of a command that names none. {@code ./paddock} points this at the repository's own. */
    public Path defaultSettings() {
        var variables = new ZooVariables(System.getenv());
        // The ordinary file would hide the variables, and listen on loopback only.
        Path shipped = path.resolve(variables.describeServer() ? "config/container.cfg" : "config/paddock.cfg");
        return variables
                .get("PADDOCK_CONFIG")
                .map(Path::of)
                .or(() -> variables
                        .get("ZOO_CONF_DIR")
                        .map(folder -> Path.of(folder, "zoo.cfg"))
                        .filter(Files::exists))
                .orElse(shipped);
    }
}
