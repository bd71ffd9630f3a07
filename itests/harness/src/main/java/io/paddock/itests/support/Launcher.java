package io.paddock.itests.support;

import io.paddock.harness.Repository;
import io.paddock.harness.Server;
import java.io.IOException;
import java.util.List;

/** The distribution's {@code bin/paddock}, on the JVM of the tests. */
public final class Launcher {
    private Launcher() {}

    /** The command with these arguments, not yet started. */
    public static ProcessBuilder command(String... arguments) {
        var builder = new ProcessBuilder(
                Repository.DISTRIBUTION.resolve("bin/paddock").toString());
        builder.command().addAll(List.of(arguments));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return builder;
    }

    /** All that the server's shell prints, failures too. A single word is a whole line. */
    public static String shell(Server server, String... words) throws IOException {
        ProcessBuilder shell = command("shell", "--config", server.configFile().toString());
        shell.command().addAll(List.of(words));
        return Programs.run(shell).output();
    }
}
