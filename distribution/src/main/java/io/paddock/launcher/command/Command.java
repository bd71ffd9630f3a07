package io.paddock.launcher.command;

import io.paddock.api.platform.Halt;
import java.io.IOException;
import java.util.List;

/** One verb of {@code bin/paddock}. To add one, implement this and list it in {@code Main}. */
public interface Command {
    String name();

    /** What follows the name, such as {@code [CONFIG]}. */
    String arguments();

    String summary();

    /**
     * Returns the exit status.
     *
     * @throws Failure with a message for the user
     */
    int run(Home home, List<String> arguments) throws IOException, InterruptedException;

    default Failure misuse(String problem) {
        return new Failure(Halt.BAD_SETTINGS, problem + "\nUsage: paddock " + name() + " " + arguments());
    }
}
