package io.paddock.itests.plugins;

import io.paddock.harness.Server;
import java.nio.file.Path;

/** A way to change a running server. Deploying and withdrawing return once the server has done so. */
public interface Operator {
    /** Adds a bundle, or replaces the one with its symbolic name. */
    void deploy(Server server, Plugin plugin) throws Exception;

    /** Removes a deployed bundle. If it replaced a shipped one, that one comes back. */
    void withdraw(Server server, Plugin plugin) throws Exception;

    Path settingsFile(Server server);
}
