package io.paddock.launcher;

import java.nio.file.Path;

/** The folder of the distribution. No server writes to it. */
record Home(Path path) {
    Path script() {
        return path.resolve("bin/paddock");
    }

    /** The settings file of a command that names none. {@code ./paddock} points this at the repository's own. */
    Path defaultSettings() {
        String chosen = System.getenv("PADDOCK_CONFIG");
        return chosen == null || chosen.isEmpty() ? path.resolve("config/paddock.cfg") : Path.of(chosen);
    }
}
